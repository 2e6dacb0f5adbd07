"""Copies of the whole database: making one, and checking one before it takes the database's place."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from ..games.interface import Problem
from .database import FILE_NAME, open_checked
from .store import Store

_HEADER = b"SQLite format 3\0"
_SCHEMA = """SELECT kept.name, columns.name FROM sqlite_master AS kept, pragma_table_info(kept.name) AS columns
    WHERE kept.type = 'table' UNION SELECT type, name FROM sqlite_master WHERE type = 'trigger'"""


def copy_into(connection: sqlite3.Connection, file: Path) -> None:
    """One read transaction, so the copy is of one moment. It holds nothing deleted, and needs no -wal file."""
    # Not a URI, which only some builds of SQLite take, and as bytes, since a path need not be UTF-8.
    connection.execute("VACUUM INTO CAST(? AS TEXT)", (bytes(file.resolve()),))


def without_wal(database: bytes) -> bytes:
    """Marked as having no -wal file beside it, since all of it is here."""
    return database and database[:18] + b"\1\1" + database[20:]


def checked_backup(content: bytes) -> bytes:
    """The same database in today's schema, if it is ours and sound. The trial is made on a copy."""
    if not content.startswith(_HEADER):
        raise Problem("restore.not_ours")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        (folder / FILE_NAME).write_bytes(without_wal(content))
        try:
            _check(folder)
        except (Problem, sqlite3.Error, LookupError, TypeError, ValueError) as error:
            key = error.key if isinstance(error, Problem) else ""
            kept = {"storage.newer": "restore.newer", "restore.not_ours": "restore.not_ours"}
            raise Problem(kept.get(key, "restore.damaged")) from error
        return (folder / "checked.db").read_bytes()


def _check(folder: Path) -> None:
    with closing(open_checked(folder / FILE_NAME)) as connection:
        # Opening another program's database would quietly add our tables to it.
        if not {("tables", "info"), ("entries", "moves")} <= set(connection.execute(_SCHEMA)):
            raise Problem("restore.not_ours")
    (empty := folder / "empty").mkdir()
    with closing(Store(empty)) as fresh, fresh.connection() as connection:
        expected = set(connection.execute(_SCHEMA))
    with closing(Store(folder)) as store:
        # The app opens a database with a damaged table in it, and one such table must not cost a family all the rest.
        is_readable = bool(store.tables()) or not store.table_count()
        with store.connection() as connection:
            is_whole = connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            if not (is_readable and is_whole and expected <= set(connection.execute(_SCHEMA))):
                raise Problem("restore.damaged")
            copy_into(connection, folder / "checked.db")
