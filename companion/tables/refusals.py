"""Why something was refused."""

from collections.abc import Sequence
from typing import NamedTuple

from ..games.interface import Contradiction, Event, Move, Problem
from .log import Entry


class Forbidden(Problem):
    pass


class Missing(Problem):
    """It does not exist, or this device may not know that it does."""


class Busy(Problem):
    """Too many heavy jobs are waiting already."""

    def __init__(self) -> None:
        super().__init__("limit.busy")


class Stale(Problem):
    """The log moved on after the entry was begun."""

    def __init__(self, missed: Sequence[Entry]) -> None:
        super().__init__("refusal.stale")
        self.missed = missed


class Outdated(Problem):
    """Something outside the log changed after the sender saw it."""


class AlreadyLogged(Problem):
    """Another phone has only just logged the same result, or part of it."""

    def __init__(self, earlier: Sequence[Entry]) -> None:
        super().__init__("refusal.already_logged")
        self.earlier = earlier


class Dispute(NamedTuple):
    """An entry that no cards could fit."""

    moves: tuple[Move, ...]
    events: list[Event]  # What it would lead to if forced.
    contradiction: Contradiction
    explained: bool  # Whether the earlier moves may be quoted.


class Disputed(Problem):
    def __init__(self, dispute: Dispute) -> None:
        super().__init__("refusal.contradiction")
        self.dispute = dispute


class DamagedTable(Problem):
    """Its stored info cannot be read. It is left as it is until somebody deletes it."""
