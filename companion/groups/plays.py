"""A group's finished games, one by one."""

from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace

from ..tables.info import GameInfo, TableInfo
from .nights import PAUSE, UNDATED, Period


class Placing(NamedTuple):
    regular: str
    rank: int | None
    won: bool
    score: int | None
    gain: int | None


class Play(NamedTuple):
    table_id: str
    number: int
    game: str
    started: float
    ended: float | None
    counted: bool
    placings: list[Placing]  # Best first.


def times_of(game: GameInfo) -> tuple[float, float | None]:
    """When it began and ended, as the league has it."""
    shift = 0 if game.dated else UNDATED - game.started
    return game.started + shift, None if game.ended is None else game.ended + shift


def plays_at(info: TableInfo) -> list[Play]:
    """One table's, the earliest first, with its own ids for people. It need not be in a group."""

    def play(game: GameInfo) -> Play:
        placings = [Placing(each.player, each.rank, each.won, each.score, each.gain) for each in game.results]
        return Play(info.id, game.number, game.game, *times_of(game), game.counted, placings)

    return [play(game) for game in info.games if game.results]


def with_counted(info: TableInfo, game: GameInfo, counted: bool) -> TableInfo:
    changed = replace(game, counted=counted, left_out_by=None)
    return replace(info, games=tuple(changed if each is game else each for each in info.games))


def by_night(latest_first: list[Play]) -> list[list[Play]]:
    nights: list[list[Play]] = []
    for play in latest_first:
        if not nights or nights[-1][-1].started - play.started > PAUSE:
            nights.append([])
        nights[-1].append(play)
    return nights


def count_plays(db: Connection, group_id: str) -> int:
    return int(db.execute("SELECT count(*) FROM plays WHERE group_id = ?", (group_id,)).fetchone()[0])


def plays_in(db: Connection, group_id: str, span: Period, most: int = -1, skip: int = 0) -> list[Play]:
    """The latest first, those that are left out included."""
    rows = db.execute(
        f"""SELECT id, {", ".join(Play._fields[:-1])} FROM plays WHERE group_id = ? AND started BETWEEN ? AND ?
        ORDER BY started DESC LIMIT ? OFFSET ?""",
        (group_id, *span, most, skip),
    ).fetchall()
    placings = f"SELECT {', '.join(Placing._fields)} FROM placings WHERE play = ? ORDER BY rank IS NULL, rank"
    return [Play._make((*row, list(map(Placing._make, db.execute(placings, (play,)))))) for play, *row in rows]


def last_game(db: Connection, group_id: str, span: Period) -> str | None:
    """Which game was the last to be counted in this span."""
    sql = "SELECT game FROM plays WHERE group_id = ? AND started BETWEEN ? AND ? AND counted ORDER BY started DESC"
    row = db.execute(sql, (group_id, *span)).fetchone()
    return row[0] if row else None


def tables_since(db: Connection, group_id: str, moment: float) -> list[str]:
    """Those that have begun a game since then, or have yet to begin one."""
    sql = "SELECT table_id FROM group_tables WHERE group_id = ? AND (played >= ? OR played IS NULL)"
    return [row[0] for row in db.execute(sql, (group_id, moment))]
