"""The league's standings."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from ..tables.names import name_order
from .plays import Placing, Play
from .roster import Regular

LEADERS = 3


class Tally(NamedTuple):
    regular: str
    plays: int
    wins: int
    ranked: int  # The games that they stayed to the end of.
    ranks: int
    scored: int  # The games that had a score.
    gain: int

    @property
    def rate(self) -> float:
        return self.wins / self.plays

    @property
    def rank(self) -> float | None:
        return self.ranks / self.ranked if self.ranked else None

    @classmethod
    def of(cls, regular: str, results: Sequence[Placing]) -> "Tally":
        ranks = [each.rank for each in results if each.rank is not None]
        gains = [each.gain for each in results if each.gain is not None]
        wins = sum(each.won for each in results)
        return cls(regular, len(results), wins, len(ranks), sum(ranks), len(gains), sum(gains))


def tallies_of(plays: Iterable[Play]) -> list[Tally]:
    """For the few games of one table."""
    by_regular = defaultdict[str, list[Placing]](list)
    for placing in (placing for play in plays for placing in play.placings):
        by_regular[placing.regular].append(placing)
    return [Tally.of(regular, placings) for regular, placings in by_regular.items()]


def _by_wins(tally: Tally) -> tuple[float, ...]:
    return -tally.wins, tally.rank or inf, -tally.gain


ORDERS: dict[str, Callable[[Tally], tuple[float, ...]]] = {
    "plays": lambda tally: (-tally.plays,),
    "wins": _by_wins,
    "rate": lambda tally: (-tally.rate,),
    "rank": lambda tally: (tally.rank or inf,),
    "gain": lambda tally: (-tally.gain,),
}


def placed(rows: Iterable[Tally], order: str, names: Mapping[str, str]) -> list[tuple[int, Tally]]:
    """Best first, each with their place. Those whom the order cannot part share one."""
    key, standings = ORDERS[order], list[tuple[int, Tally]]()
    ordered = sorted(rows, key=lambda tally: (key(tally), _by_wins(tally), name_order(names[tally.regular])))
    for place, tally in enumerate(ordered, 1):
        tied = standings and key(standings[-1][1]) == key(tally)
        standings.append((standings[-1][0] if tied else place, tally))
    return standings


def leaders(standings: Sequence[tuple[int, Tally]]) -> list[tuple[int, Tally]]:
    """Everyone in first place, and then as many whole places as there is room for. Each has a win."""
    winners = [(place, tally) for place, tally in standings if tally.wins]
    left_off = winners[LEADERS][0] if len(winners) > LEADERS else inf
    return [(place, tally) for place, tally in winners if place == 1 or place < left_off]


def best_by_rate(standings: Sequence[tuple[int, Tally]]) -> list[Tally]:
    """Those with the most wins per game, which a newcomer can have."""
    best = max((tally.rate for _, tally in standings), default=0)
    return [tally for _, tally in standings if tally.wins and tally.rate == best]


class Standings(NamedTuple):
    order: str
    people: Mapping[str, Regular]
    rows: list[tuple[int, Tally]]
    leaders: list[tuple[int, Tally]]
    best_rate: float
    best_by_rate: list[str]  # Their names.

    @classmethod
    def of(cls, tallies: Iterable[Tally], order: str, people: Mapping[str, Regular]) -> "Standings":
        """Someone who is not in `people` has been removed. An order that does not apply gives way to wins."""
        names = {each: regular.name for each, regular in people.items()}
        present = [tally for tally in tallies if tally.regular in names]
        if order == "gain" and not any(tally.scored for tally in present):
            order = "wins"
        best = best_by_rate(rows := placed(present, order, names))
        top = leaders(rows) if order == "wins" else []
        return cls(order, people, rows, top, best[0].rate if best else 0, [names[tally.regular] for tally in best])
