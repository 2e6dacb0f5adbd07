"""Whether everything in a database opens. It is all that can be asked of a backup that has no digest."""

import sqlite3
from contextlib import closing

from sqlite_utils import Database

from ..games import GAMES
from ..tables.faces import FACES
from ..tables.info import GameInfo, TableInfo
from .migrations import migrations
from .store import Store
from .stored_info import LATEST
from .stored_log import load_log

_TYPES = {"TEXT": str, "INTEGER": int, "REAL": float, "BLOB": bytes}
_SUMS = """SELECT group_id, game, regular, year, count(*), sum(won), count(rank), total(rank), count(gain), total(gain)
    FROM placings WHERE year IS NOT NULL GROUP BY group_id, game, regular, year"""
# Each finds the rows of a group that do not fit the rest of it.
_MISFITS = (
    "PRAGMA foreign_key_check",
    f"SELECT 1 FROM regulars WHERE face NOT BETWEEN 0 AND {FACES - 1} OR merged_into NOT IN (SELECT id FROM regulars)",
    "SELECT group_id, regular FROM placings EXCEPT SELECT group_id, id FROM regulars",
    "SELECT play, group_id, game FROM placings EXCEPT SELECT id, group_id, game FROM plays",
    f"SELECT * FROM totals EXCEPT {_SUMS}",
    f"{_SUMS} EXCEPT SELECT * FROM totals",
)


def is_intact(connection: sqlite3.Connection) -> bool:
    """As far as SQLite can tell."""
    return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))


def is_sound(store: Store) -> bool:
    """Damage may also show as a StorageError."""
    with closing(Database(memory=True, execute_plugins=False)) as fresh, store.connection() as connection:
        migrations.apply(fresh)
        return (
            is_intact(connection)
            and _schema(fresh.conn) <= _schema(connection)
            and all(_values_fit(connection, name) for name in fresh.table_names())
            and not any(connection.execute(sql).fetchone() for sql in _MISFITS)
            and len(tables := store.tables()) == store.table_count()
            and all(_game_opens(store, info, game) for info in tables for game in info.games)
        )


def _schema(connection: sqlite3.Connection) -> set[str]:
    rows = connection.execute(
        "SELECT sql FROM sqlite_master WHERE sql NOT NULL AND tbl_name != ?", (migrations.migrations_table,)
    )
    return {" ".join(sql.split()) for (sql,) in rows}


def _values_fit(connection: sqlite3.Connection, name: str) -> bool:
    """Each has its column's type, and each real number could be a time."""
    types = [
        _TYPES.get(kind, object) for (kind,) in connection.execute("SELECT type FROM pragma_table_info(?)", [name])
    ]
    return all(
        value is None or (isinstance(value, kind) and not (isinstance(value, float) and abs(value) >= LATEST))
        for row in connection.execute(f'SELECT * FROM "{name}"')
        for value, kind in zip(row, types, strict=True)
    )


def _game_opens(store: Store, info: TableInfo, game: GameInfo) -> bool:
    rows = store.entries(info.id, game.number)
    try:
        log = load_log(game, rows, info.people)
    except Exception:  # A damaged log can fail in any way.
        return False
    if log.frozen:
        # Only a correction of the rules can stop a sound log from replaying.
        return any(row.revision != GAMES[game.game].revision for row in rows)
    return log.named <= info.people.keys()
