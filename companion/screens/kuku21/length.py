"""The lengths of game that the lobby offers, how long each takes, and when a table must call its last set."""

from bisect import bisect_left
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from ...games.kuku21.state import State
from ...tables.log import Log
from .simulated_rounds import CHIPS, ROUNDS

# The standard game is the printed one, which is also a record's default: it ends when someone cannot pay.
LIMITS = {"short": 1, "medium": 3, "standard": 0}
# Assumed, so that eight players take the 30 minutes that the box gives.
SECONDS_A_ROUND, SECONDS_A_PLAYER = 20, 5
# A table's own pace is taken from its latest taps, once they span enough rounds.
PACE_TAPS, PACE_ROUNDS = 200, 3


class Length(NamedTuple):
    name: str
    sets: int
    fewest: int | None = None  # Rounds. None while there are too few players, or too many.
    most: int | None = None  # None also where more chips than were simulated could make it longer.
    minutes: int | None = None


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
        # A few games run very long, so the usual one is nearer the short end of the range than its middle.
        minutes = sqrt(fewest * most) * _round_seconds(players) / 60
        roughly = max(round(minutes), 1) if minutes < 15 else 5 * round(minutes / 5)
        found.append(Length(name, sets, fewest, most if sets or chips == known else None, roughly))
    return found


def _round_seconds(players: int) -> int:
    return SECONDS_A_ROUND + SECONDS_A_PLAYER * players


def seconds_for_another_set(log: Log) -> float:
    """From now to the end of the set after the one at hand. It errs on the long side."""
    state: State = log.state
    rounds = ROUNDS[max(len(state.seats), 2), CHIPS[-1]][0][1]
    played = 0 if state.phase == "between_sets" else state.round.number - 1
    return (max(rounds - played, 1) + rounds) * max(_round_seconds(len(state.seats)), _pace(log))


def _pace(log: Log) -> float:
    """The seconds that this table's rounds have lately taken. A break for tea does not move a median."""
    begun: dict[tuple[int, int], float] = {}
    for entry in (change.entry for change in log.done[-PACE_TAPS:]):
        if entry.kind == "moves" and entry.at:
            state: State = entry.steps[-1].state
            begun.setdefault((state.set, state.round.number), entry.at)
    gaps = sorted(later - earlier for earlier, later in pairwise(begun.values()))
    return gaps[len(gaps) // 2] if len(gaps) >= PACE_ROUNDS else 0
