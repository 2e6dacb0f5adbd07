"""A game's rows, read without its rules."""

import sqlite3
from typing import Any

from msgspec import json

from .stored_log import Row


def rows_of(connection: sqlite3.Connection, table_id: str, game: int) -> list[Row]:
    sql = f"SELECT {', '.join(Row._fields)} FROM entries WHERE table_id = ? AND game = ? ORDER BY version"
    return [Row(*row) for row in connection.execute(sql, (table_id, game))]


def standing_moves(rows: list[Row]) -> list[Any]:
    """Those that undo has left, as plain JSON values."""
    values: list[Any] = []
    done: list[tuple[Row, list[Any]]] = []
    undone: list[Row] = []
    for row in rows:
        if row.kind == "undo":
            for _ in range(row.times):
                taken_back, displaced = done.pop()
                values[taken_back.keep :] = displaced
                undone.append(taken_back)
        else:
            entry = undone.pop() if row.kind == "redo" else row
            done.append((entry, values[entry.keep :]))
            values[entry.keep :] = json.decode(entry.moves)
    return values
