"""A group's finished games in the database. Triggers keep yearly totals, so standings stay quick as games add up."""

from collections.abc import Iterable
from contextlib import closing
from functools import lru_cache
from math import inf, nextafter

from ..groups.career import Outing, Rivalry
from ..groups.duplicates import Identity
from ..groups.league import Standings, Tally
from ..groups.nights import ALL_TIME, PAUSE, UNDATED, Period, utc_new_year, utc_year
from ..groups.plays import Placing, Play
from ..tables.info import GameInfo, TableInfo
from .database import DatabaseFile
from .stored_groups import StoredGroups

STANDINGS_KEPT = 8
_HALF_A_YEAR = 183 * 24 * 3600
# Records of one date, or of none, stay in the order that their tables came to the group.
_TABLE = "(SELECT rowid FROM group_tables WHERE table_id = plays.table_id)"
_LATEST_FIRST = f"ORDER BY started DESC, {_TABLE} DESC, number DESC"
_TOTALS = "SELECT regular, plays, wins, ranked, ranks, scored, gain FROM totals WHERE group_id = ? AND game = ?"
_PLACINGS = """SELECT regular, {0}1 AS plays, {0}won AS wins, {0}(rank IS NOT NULL) AS ranked,
        {0}coalesce(rank, 0) AS ranks, {0}(gain IS NOT NULL) AS scored, {0}coalesce(gain, 0) AS gain
    FROM plays CROSS JOIN placings ON play = id
    WHERE plays.group_id = ? AND plays.game = ? AND counted AND started >= ? AND started < ?"""


class StoredLeague:
    def __init__(self, file: DatabaseFile, groups: StoredGroups) -> None:
        self._file = file
        self._groups = groups
        self._ranked = lru_cache(STANDINGS_KEPT)(self._rank)

    # Writing.

    def add_play(self, info: TableInfo, game: GameInfo, identity: Identity, placings: Iterable[Placing]) -> None:
        started = game.date or UNDATED
        year = utc_year(started) if game.counted else None
        with self._file.transaction() as db:
            play = db.execute(
                "INSERT INTO plays VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (info.id, game.number, info.group, game.game, started, game.seconds, game.counted, *identity),
            ).lastrowid
            # Should two seats be one regular, the better result stands.
            db.conn.executemany(
                "INSERT OR IGNORE INTO placings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                ((play, regular, info.group, game.game, year, *result) for regular, *result in placings),
            )

    def remove_play(self, table_id: str, number: int) -> None:
        with self._file.transaction() as db:
            db.execute("DELETE FROM plays WHERE table_id = ? AND number = ?", (table_id, number))

    def move_placings(self, double: str, into: str) -> None:
        """In a game that has both, which must be one that is left out, each keeps their own."""
        with self._file.transaction() as db:
            sql = "SELECT play FROM placings WHERE regular = ? EXCEPT SELECT play FROM placings WHERE regular = ?"
            for play in self._file.column(sql, double, into):
                db.execute(
                    """INSERT INTO placings SELECT play, ?, group_id, game, year, rank, won, score, gain
                    FROM placings WHERE play = ? AND regular = ?""",
                    (into, play, double),
                )
                db.execute("DELETE FROM placings WHERE play = ? AND regular = ?", (play, double))

    # Games.

    def counts_already(self, group_id: str, game: GameInfo, identity: Identity, *, by_moves_alone: bool) -> bool:
        """Ids decide where both games have one. Otherwise the moves do, unless the dates differ."""
        rivals = "SELECT 1 FROM plays WHERE group_id = :group AND counted AND (imported OR :imported)"
        sql = f"""{rivals} AND record_id = :record_id UNION ALL {rivals} AND (record_id = :record_id) IS NULL
            AND fingerprint = :fingerprint AND (:alone AND NOT (dated AND :dated) OR abs(started - :started) < 60)"""
        values = identity._asdict() | {"group": group_id, "started": game.started, "alone": by_moves_alone}
        return bool(self._file.value(sql, **values))

    def count_plays(self, group_id: str) -> int:
        return int(self._file.value("SELECT games FROM groups WHERE id = ?", group_id) or 0)

    def plays_in(self, group_id: str, span: Period, most: int = -1, skip: int = 0) -> list[Play]:
        """The latest first, those that are left out included. Their placings are in no order."""
        plays = f"""SELECT id, {", ".join(Play._fields[:-1])} FROM plays
            WHERE group_id = ? AND started BETWEEN ? AND ? {_LATEST_FIRST} LIMIT ? OFFSET ?"""
        placings = f"SELECT {', '.join(Placing._fields)} FROM placings WHERE play = ?"
        return [
            Play._make((*row, list(map(Placing._make, self._file.rows(placings, play)))))
            for play, *row in self._file.rows(plays, group_id, *span, most, skip)
        ]

    def last_game(self, group_id: str, span: Period) -> str | None:
        """Which game was the last to be counted in this span."""
        sql = f"SELECT game FROM plays WHERE group_id = ? AND started BETWEEN ? AND ? AND counted {_LATEST_FIRST}"
        found: str | None = self._file.value(sql, group_id, *span)
        return found

    def games_played(self, group_id: str, games: Iterable[str], regular: str | None = None) -> list[str]:
        """Those of these games that the group, or this regular, has a result in."""
        sql = f"SELECT 1 FROM totals WHERE group_id = :group AND game = :game {'AND regular = :who' if regular else ''}"
        return [game for game in games if self._file.value(sql, group=group_id, game=game, who=regular)]

    def night_by(self, group_id: str, moment: float) -> Period | None:
        """The night of the last game begun by this moment."""
        earlier = "SELECT started FROM plays WHERE group_id = ? AND started <= ? ORDER BY started DESC"
        later = "SELECT started FROM plays WHERE group_id = ? AND started >= ? ORDER BY started"
        if (last := self._file.value(earlier, group_id, moment)) in (None, UNDATED):
            return None

        def edge(sql: str) -> float:
            reached: float = last
            with self._file.reading() as connection, closing(connection.execute(sql, (group_id, reached))) as times:
                for (started,) in times:
                    if abs(started - reached) > PAUSE:
                        break
                    reached = started
            return reached

        return Period(edge(earlier), edge(later))

    def games_beside(self, group_id: str, span: Period) -> tuple[float | None, float | None]:
        """When the last game before it began, and the first after it."""
        before = "SELECT max(started) FROM plays WHERE group_id = ? AND started < ?"
        after = "SELECT min(started) FROM plays WHERE group_id = ? AND started > ?"
        return self._file.value(before, group_id, span.start), self._file.value(after, group_id, span.end)

    # People.

    def standings(self, group_id: str, game: str, span: Period, order: str) -> Standings:
        """Ranking has to look at everyone who has played, so it is done once for each change to the group."""
        revision = self._file.value("SELECT revision FROM groups WHERE id = ?", group_id)
        return self._ranked(group_id, game, span, order, revision)

    def _rank(self, group_id: str, game: str, span: Period, order: str, _revision: int) -> Standings:
        tallies = self.tallies(group_id, game, span)
        people = self._groups.roster(group_id).by_id(tally.regular for tally in tallies)
        return Standings.of(tallies, order, people)

    def tallies(self, group_id: str, game: str, span: Period) -> list[Tally]:
        parts, values = [], list[object]()
        for sql, bounds in _parts(span):
            parts.append(sql)
            values += [group_id, game, *bounds]
        sums = ", ".join(f"sum({field})" for field in Tally._fields[1:])
        sql = f"SELECT regular, {sums} FROM ({' UNION ALL '.join(parts)}) GROUP BY regular HAVING sum(plays) > 0"
        return list(map(Tally._make, self._file.rows(sql, *values)))

    def outings(self, regular: str, game: str) -> list[Outing]:
        """Their counted games, the earliest first."""
        sql = f"""SELECT started, rank, won, score, gain, (SELECT count(*) FROM placings WHERE play = id)
            FROM placings CROSS JOIN plays ON play = id WHERE regular = ? AND plays.game = ? AND counted
            ORDER BY started, {_TABLE}, number"""
        return list(map(Outing._make, self._file.rows(sql, regular, game)))

    def rivalries(self, regular: str, game: str) -> list[Rivalry]:
        sql = """SELECT other.regular,
                sum(own.rank < other.rank), sum(own.rank = other.rank), sum(own.rank > other.rank)
            FROM placings AS own CROSS JOIN placings AS other USING (play)
            WHERE own.regular = ? AND own.game = ? AND own.year IS NOT NULL AND other.regular != own.regular
                AND own.rank IS NOT NULL AND other.rank IS NOT NULL
            GROUP BY other.regular"""
        return list(map(Rivalry._make, self._file.rows(sql, regular, game)))

    def have_met(self, one: str, other: str) -> bool:
        """Whether both are in one counted game."""
        sql = """SELECT 1 FROM placings AS one JOIN placings AS other USING (play)
            WHERE one.regular = ? AND other.regular = ? AND one.year IS NOT NULL"""
        return bool(self._file.value(sql, one, other))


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
