"""What earlier releases stored wrongly about finished games and merged people, put right from the tables."""

import sqlite3

from msgspec import json
from msgspec.structs import replace

from ..games.codec import dump
from ..tables.info import GameInfo, TableInfo
from ..tables.names import name_key
from ..tables.results import seconds_played, with_results_in_order
from .stored_info import from_json

# Only these are written, since later migrations look for fields that today's info lacks.
_FIELDS = ("winners", "results", "ended", "seconds_before", "seconds", "counted")


def retell_results(connection: sqlite3.Connection) -> None:
    copies = _leave_out_copies(connection)
    for table_id, document in connection.execute("SELECT id, CAST(info AS BLOB) FROM tables").fetchall():
        if info := from_json(table_id, document):
            games = tuple(_with_length(connection, info, game) for game in info.games)
            games = tuple(replace(g, counted=False) if (info.id, g.number) in copies else g for g in games)
            info, stored = with_results_in_order(replace(info, games=games), games), json.decode(document)
            for old, new in zip(stored["games"], dump(info.games), strict=True):
                old |= {field: new[field] for field in _FIELDS}
            connection.execute("UPDATE tables SET info = ? WHERE id = ?", (json.encode(stored).decode(), table_id))
            _restore_merged_names(connection, info)
            for game in info.games:
                _mend_play(connection, info, game)


def _with_length(connection: sqlite3.Connection, info: TableInfo, game: GameInfo) -> GameInfo:
    sql = "SELECT at FROM entries WHERE table_id = ? AND game = ? AND typeof(at) = 'real' ORDER BY version"
    taps = [at for (at,) in connection.execute(sql, (info.id, game.number))]
    if game.ended and game.imported and game.ended not in taps:  # It was the record's date plus its duration.
        game = replace(game, seconds_before=max(round(game.ended - game.started), 0), ended=info.created)
    elif game.imported or 0 in taps:  # The moves of a record have no times.
        game = replace(game, seconds_before=None)
    return replace(game, seconds=seconds_played(info, game, taps)) if game.ended else game


def _leave_out_copies(connection: sqlite3.Connection) -> set[tuple[str, int]]:
    """A game that was finished at two tables counts at the first. Gives each other table, and its number there."""
    copies = """SELECT id FROM plays WHERE counted AND record_id IS NOT NULL
        EXCEPT SELECT min(id) FROM plays WHERE counted GROUP BY group_id, record_id"""
    found = set(connection.execute(f"SELECT table_id, number FROM plays WHERE id IN ({copies})"))
    connection.execute(f"DELETE FROM placings WHERE play IN ({copies})")
    connection.execute(f"UPDATE plays SET counted = 0 WHERE id IN ({copies})")
    return found


def _restore_merged_names(connection: sqlite3.Connection, info: TableInfo) -> None:
    """A merge blanked the name, which older tables still have."""
    sql = """SELECT kept.name FROM regulars AS double JOIN regulars AS kept ON kept.id = double.merged_into
        WHERE double.id = ? AND double.name = '' AND NOT kept.gone"""
    for person in info.people.values():
        kept = connection.execute(sql, (person.member,)).fetchone()
        if kept and name_key(kept[0]) != name_key(person.name):
            connection.execute("UPDATE regulars SET name = ? WHERE id = ?", (person.name, person.member))


def _mend_play(connection: sqlite3.Connection, info: TableInfo, game: GameInfo) -> None:
    """Its length and, if it is left out, any placings that it lacks, as after a merge."""
    sql = "SELECT id, group_id, (SELECT count(*) FROM placings WHERE play = id) FROM plays"
    if not (found := connection.execute(f"{sql} WHERE table_id = ? AND number = ?", (info.id, game.number)).fetchone()):
        return
    play, group_id, placings = found
    connection.execute("UPDATE plays SET seconds = ? WHERE id = ?", (game.seconds, play))
    if not game.counted and placings < len(game.results):
        connection.execute("DELETE FROM placings WHERE play = ?", (play,))
        for each in game.results:
            values = play, game.game, each.rank, each.won, each.score, each.gain
            connection.execute(
                """INSERT OR IGNORE INTO placings
                SELECT ?, id, group_id, ?, NULL, ?, ?, ?, ? FROM regulars WHERE id = ? AND group_id = ?""",
                (*values, info.people[each.player].member, group_id),
            )
