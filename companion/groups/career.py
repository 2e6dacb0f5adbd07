"""One regular's story in one game: form over time, records, and how they fare against each rival."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from .league import Tally
from .nights import Period
from .plays import Placing


class Outing(NamedTuple):
    started: float
    rank: int | None
    won: bool
    score: int | None
    gain: int | None
    players: int


class Best(NamedTuple):
    what: str  # The last part of its catalog key.
    value: int
    when: float


class Rivalry(NamedTuple):
    """The games that both stayed to the end of."""

    rival: str
    ahead: int
    level: int
    behind: int

    @property
    def met(self) -> int:
        return self.ahead + self.level + self.behind


def tally_in(regular: str, played: Sequence[Outing], span: Period) -> Tally:
    within = (each for each in played if span.start <= each.started <= span.end)
    return Tally.of(regular, [Placing(regular, each.rank, each.won, each.score, each.gain) for each in within])


def bests(played: Sequence[Outing]) -> list[Best]:
    """Each with the first time that it was reached."""
    runs = [list(run) for won, run in groupby(played, lambda outing: outing.won) if won]
    candidates = {
        "score": [(outing.score, outing) for outing in played if outing.score],
        "gain": [(outing.gain, outing) for outing in played if outing.gain and outing.gain > 0],
        "streak": [(len(run), run[-1]) for run in runs if len(run) > 1],
        "table": [(outing.players, outing) for outing in played if outing.won],
    }
    found = {what: max(each, key=lambda pair: pair[0]) for what, each in candidates.items() if each}
    return [Best(what, value, outing.started) for what, (value, outing) in found.items()]
