"""A game of Kuku21 as it stood after any tap, and where the real chips lay then."""

from collections import Counter
from typing import NamedTuple

from ...games.kuku21.ledger import Party
from ...games.kuku21.recount import is_recount
from ...games.kuku21.settling import owed
from ...games.kuku21.state import State
from ...tables.log import Entry, Log

WINDING = ("undo", "redo")


class Moment(NamedTuple):
    state: State
    on_paper: Counter[Party]  # What the ledger alone has given each, to catch up with the real chips.

    def gains_until(self, later: "Moment") -> dict[Party, int]:
        """The real chips that each gains on the way."""
        gains = Counter(owed(self.state, later.state))
        gains.update(self.on_paper)
        gains.subtract(later.on_paper)
        return dict(gains)


def moment(log: Log, version: int, dealt_out: int = 0) -> Moment:
    """Chips that were dealt out at version `dealt_out` were counted from the ledger, whatever it had caught up with."""
    stack: list[tuple[int, Entry]] = []
    height = 0
    for number, entry in enumerate(log.entries[:version]):
        if entry.kind not in WINDING:
            stack[height:] = [(number, entry)]
        height += -entry.times if entry.kind == "undo" else 1
    state, on_paper = log.start, Counter[Party]()
    for number, entry in stack[:height]:
        if number >= dealt_out and follows_the_chips(entry):
            on_paper.update(owed(state, entry.steps[-1].state))
        state = entry.steps[-1].state
    return Moment(state, on_paper)


def follows_the_chips(entry: Entry) -> bool:
    """Whether it only told the ledger where the real chips already were."""
    return entry.kind == "catch_up" or all(is_recount(step.move) for step in entry.steps)


def run_began(log: Log) -> int | None:
    """The version at which a run of undos and redos began, if the run reaches the latest tap or the one before."""
    entries = log.entries
    if not any(entry.kind in WINDING for entry in entries[-2:]):
        return None
    return next(n for n in range(len(entries) - 1, 0, -1) if entries[n - 1].kind not in WINDING)
