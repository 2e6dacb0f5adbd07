"""The lengths of game that the lobby offers, and how many rounds to expect of each."""

from bisect import bisect_left
from typing import NamedTuple

from .simulated_rounds import CHIPS, ROUNDS

LIMITS = {"short": 1, "standard": 3, "open": 0}


class Length(NamedTuple):
    name: str
    sets: int
    fewest: int | None = None  # Rounds. None while there are too few players, or too many.
    most: int | None = None  # None also where more chips than were simulated could make it longer.


def lengths(players: int, chips: int) -> list[Length]:
    if (players, CHIPS[0]) not in ROUNDS:
        return [Length(name, sets) for name, sets in LIMITS.items()]
    known = min(chips, CHIPS[-1])
    above = max(bisect_left(CHIPS, known), 1)
    poorer, richer = CHIPS[above - 1 : above + 1]

    def between(low: int, high: int) -> int:
        rounds = low + (high - low) * (known - poorer) / (richer - poorer)
        return round(rounds) if rounds < 30 else 5 * round(rounds / 5)

    found = []
    for (name, sets), *ranges in zip(LIMITS.items(), ROUNDS[players, poorer], ROUNDS[players, richer], strict=True):
        fewest, most = map(between, *ranges)
        found.append(Length(name, sets, fewest, most if sets or chips == known else None))
    return found
