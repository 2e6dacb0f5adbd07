"""What a sample table says to its visitor: log this, undo it, ask a question."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Literal, NamedTuple

from ...games.interface import Player
from ...play.samples import Sample
from ...play.table import Table
from ..site import site
from .screen import Screen


class Guide(NamedTuple):
    """What templates know as `sample`."""

    step: Literal["log", "rewound", "logged", "other", "ask"]
    facts: dict[str, Player]


@cache
def sample_of(screen: type[Screen]) -> Sample | None:
    """The `SAMPLE` in the `sample.py` beside its module, if there is one."""
    module = f"{screen.__module__.rpartition('.')[0]}.sample"
    return import_module(module).SAMPLE if find_spec(module) else None


def guide_at(table: Table) -> Guide | None:
    """It goes by the log alone, so it follows a visitor who does something else."""
    if not (table.info.is_sample and (sample := sample_of(site().screens[table.info.game_id]))):
        return None
    kinds = [entry.kind for entry in table.log.entries[len(sample.so_far) :]]
    standing, facts = [step.move for step in table.log.steps], dict(sample.facts)
    if "moves" not in kinds:
        return Guide("log" if standing == list(sample.so_far) else "rewound", facts)
    if "undo" in kinds[kinds.index("moves") :]:
        return Guide("ask", facts)
    return Guide("logged" if standing == [*sample.so_far, sample.happened] else "other", facts)
