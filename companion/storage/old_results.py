"""Results for the games that were finished before results were stored."""

import sqlite3

from msgspec import json
from msgspec.structs import replace

from ..games.codec import dump
from ..games.interface import Result
from ..tables.info import GameInfo, TableInfo
from .stored_info import from_json
from .stored_log import ROWS_OF_A_GAME, Row, load_log


def fill_in_results(connection: sqlite3.Connection) -> None:
    for table_id, document in connection.execute("SELECT id, CAST(info AS BLOB) FROM tables").fetchall():
        if info := from_json(table_id, document):
            games = tuple(_with_results(connection, info, game) for game in info.games)
            if games != info.games:
                # Only the results are written, since later migrations look for fields that today's info lacks.
                stored = json.decode(document)
                for old, new in zip(stored["games"], dump(games), strict=True):
                    old |= {field: new[field] for field in ("winners", "results", "ended", "imported", "dated")}
                connection.execute("UPDATE tables SET info = ? WHERE id = ?", (json.encode(stored).decode(), table_id))


def _with_results(connection: sqlite3.Connection, info: TableInfo, game: GameInfo) -> GameInfo:
    if game.winners is None or game.results:
        return game
    try:
        rows = [Row(*row) for row in connection.execute(ROWS_OF_A_GAME, (info.id, game.number))]
        log = load_log(game, rows, info.people)
        results = log.results(log.steps)
        # An amendment comes after the end, and the entries of an imported game have no time.
        ended = next(change.entry.at for change in reversed(log.done) if change.entry.kind == "moves")
        game = replace(game, ended=ended or None, imported=not ended, dated=bool(ended))
    except Exception:  # A damaged log can fail in any way, and must not keep every other table from opening.
        sql = "SELECT count(*) FROM entries WHERE table_id = ? AND game = ?"
        stopped_at_once = connection.execute(sql, (info.id, game.number)).fetchone()[0] <= 1 < len(game.winners or ())
        results = () if stopped_at_once else _winners_only(game)
    if results and {result.player for result in results if result.won} != set(game.winners or ()):
        results = _winners_only(game)
    return replace(game, winners=game.winners if results else (), results=results)


def _winners_only(game: GameInfo) -> tuple[Result, ...]:
    """All that is known without the log."""
    if not game.winners:
        return ()
    others = (Result(player, None) for player in game.players if player not in game.winners)
    return *(Result(player, 1, won=True) for player in game.winners), *others
