"""The lengths of game that the lobby offers, and how many rounds to expect of each."""

from bisect import bisect_left
from typing import NamedTuple

from .simulated_rounds import CHIPS, ROUNDS

LIMITS = {"short": 2, "standard": 4, "open": 0}


class Length(NamedTuple):
    name: str
    sets: int
    rounds: int | None  # None while there are too few players, or too many.
    at_least: bool  # There are more chips than were simulated.


def lengths(players: int, chips: int) -> list[Length]:
    return [
        Length(name, sets, _rounds(players, chips, column), not sets and chips > CHIPS[-1])
        for column, (name, sets) in enumerate(LIMITS.items())
    ]


def _rounds(players: int, chips: int, column: int) -> int | None:
    if players not in ROUNDS:
        return None
    chips = min(chips, CHIPS[-1])
    above = max(bisect_left(CHIPS, chips), 1)
    fewer, more = (ROUNDS[players][row][column] for row in (above - 1, above))
    rounds = fewer + (more - fewer) * (chips - CHIPS[above - 1]) / (CHIPS[above] - CHIPS[above - 1])
    # Games vary by far more than five rounds, so a finer figure would only look exact.
    return max(round(rounds), 1) if rounds < 20 else 5 * round(rounds / 5)
