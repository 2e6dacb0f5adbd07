"""What a sample table says to its visitor: log this, undo it, ask a question."""

from typing import Literal, NamedTuple

from ...games.interface import Player
from ...play.table import Table
from ..site import site


class Guide(NamedTuple):
    """What templates know as `sample`."""

    step: Literal["log", "rewound", "logged", "other", "ask"]
    facts: dict[str, Player]


def guide_at(table: Table) -> Guide | None:
    """It goes by the log alone, so it follows a visitor who does something else."""
    if not (table.info.is_sample and (sample := site().screens[table.info.game_id].sample)):
        return None
    kinds = [entry.kind for entry in table.log.entries[len(sample.so_far) :]]
    standing, facts = [step.move for step in table.log.steps], dict(sample.facts)
    if "moves" not in kinds:
        return Guide("log" if standing == list(sample.so_far) else "rewound", facts)
    if "undo" in kinds[kinds.index("moves") :]:
        return Guide("ask", facts)
    return Guide("logged" if standing == [*sample.so_far, sample.happened] else "other", facts)
