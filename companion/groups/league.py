"""The league's standings. They come from yearly totals, so their cost does not grow with the games played."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import inf, nextafter
from sqlite3 import Connection
from typing import NamedTuple

from .nights import ALL_TIME, Period, utc_new_year, utc_year
from .plays import Placing, Play

_HALF_A_YEAR = 183 * 24 * 3600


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

_TOTALS = "SELECT regular, plays, wins, ranked, ranks, scored, gain FROM totals WHERE group_id = ? AND game = ?"
_PLACINGS = """SELECT regular, {0}1 AS plays, {0}won AS wins, {0}(rank IS NOT NULL) AS ranked,
        {0}coalesce(rank, 0) AS ranks, {0}(gain IS NOT NULL) AS scored, {0}coalesce(gain, 0) AS gain
    FROM plays CROSS JOIN placings ON play = id
    WHERE plays.group_id = ? AND plays.game = ? AND counted AND started >= ? AND started < ?"""


def tallies(db: Connection, group_id: str, game: str, span: Period) -> list[Tally]:
    parts, values = [], list[object]()
    for sql, bounds in _parts(span):
        parts.append(sql)
        values += [group_id, game, *bounds]
    sums = ", ".join(f"sum({field})" for field in Tally._fields[1:])
    sql = f"SELECT regular, {sums} FROM ({' UNION ALL '.join(parts)}) GROUP BY regular HAVING sum(plays) > 0"
    return list(map(Tally._make, db.execute(sql, values)))


def _parts(span: Period) -> Iterable[tuple[str, tuple[float, ...]]]:
    """Whole years in UTC, with the few hours by which the span's ends differ from theirs added or taken away."""
    if span == ALL_TIME:
        yield _TOTALS, ()
        return
    start, end = span.start, nextafter(span.end, inf)
    if end - start < _HALF_A_YEAR:
        yield _PLACINGS.format("+"), (start, end)
        return
    first, beyond = utc_year(start + _HALF_A_YEAR), utc_year(end + _HALF_A_YEAR)
    yield f"{_TOTALS} AND year >= ? AND year < ?", (first, beyond)
    for since, until in ((start, utc_new_year(first)), (utc_new_year(beyond), end)):
        yield (_PLACINGS.format("+"), (since, until)) if since < until else (_PLACINGS.format("-"), (until, since))


def placed(rows: Iterable[Tally], order: str) -> list[tuple[int, Tally]]:
    """Best first, each with their place. Those whom the order cannot part share one."""
    key, standings = ORDERS[order], list[tuple[int, Tally]]()
    for place, tally in enumerate(sorted(sorted(rows, key=_by_wins), key=key), 1):
        tied = standings and key(standings[-1][1]) == key(tally)
        standings.append((standings[-1][0] if tied else place, tally))
    return standings


def games_played(db: Connection, group_id: str, games: Iterable[str], regular: str | None = None) -> list[str]:
    """Those of these games that the group, or this regular, has a result in."""
    sql = "SELECT 1 FROM totals WHERE group_id = ? AND game = ? AND regular = coalesce(?, regular)"
    return [game for game in games if db.execute(sql, (group_id, game, regular)).fetchone()]
