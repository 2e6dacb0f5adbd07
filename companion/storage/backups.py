"""Copies of the whole database: making one, and checking one before it takes the database's place.

A backup is sealed with two fields that SQLite's header leaves to the application: a mark in `application_id`, and a
CRC-32 of all the rest of the file in `user_version`. Both are 0 in any other database of ours, since opening one clears
them. One flipped bit always changes a CRC, and cannot clear the mark.
"""

import sqlite3
import tempfile
import zlib
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from ..games.interface import Problem
from .database import FILE_NAME, StorageError, open_checked, plain_errors
from .soundness import is_intact, is_sound
from .store import Store

_HEADER = b"SQLite format 3\0"
_DIGEST, _MARK = slice(60, 64), slice(68, 72)
_OURS = b"Kuma"
_OUR_COLUMNS = """SELECT 1 FROM pragma_table_info('tables') AS tables, pragma_table_info('entries') AS entries
    WHERE tables.name = 'info' AND entries.name = 'moves'"""


def copy_into(connection: sqlite3.Connection, file: Path) -> None:
    """Write a sealed backup. It is of one moment, holds nothing deleted, and needs no -wal file."""
    _vacuum_into(connection, file)
    with file.open("r+b") as copy:
        header = _sealed_header(copy)
        copy.seek(0)
        copy.write(header)


def is_true_copy(file: Path) -> bool:
    """Whether a backup that has just been written reads back whole. Its games are not replayed."""
    with closing(open_checked(file)) as connection:
        if not is_intact(connection):
            return False
    with file.open("rb") as copy:
        return _has_true_seal(copy)


def _vacuum_into(connection: sqlite3.Connection, file: Path) -> None:
    # Not a URI, which only some builds of SQLite take, and as bytes, since a path need not be UTF-8.
    connection.execute("VACUUM INTO CAST(? AS TEXT)", (bytes(file.resolve()),))


def _sealed_header(database: BinaryIO) -> bytearray:
    """Read a piece at a time, since a café's database may be larger than its server's memory."""
    header = bytearray(database.read(_MARK.stop))
    header[_MARK], header[_DIGEST] = _OURS, bytes(4)
    digest = zlib.crc32(header)
    while piece := database.read(2**20):
        digest = zlib.crc32(piece, digest)
    header[_DIGEST] = digest.to_bytes(4)
    return header


def _has_true_seal(database: BinaryIO) -> bool:
    header = _sealed_header(database)
    database.seek(0)
    return database.read(len(header)) == header


def without_wal(database: bytes) -> bytes:
    """Marked as having no -wal file beside it, since all of it is here."""
    return database and database[:18] + b"\1\1" + database[20:]


def checked_backup(content: bytes) -> bytes:
    """The same database in today's schema, if it is ours and undamaged. The trial is made on a copy."""
    if not content.startswith(_HEADER):
        raise Problem("restore.not_ours")
    is_sealed = any(content[_MARK] + content[_DIGEST])
    if is_sealed and not _has_true_seal(BytesIO(content)):
        raise Problem("restore.damaged" if content[_MARK] == _OURS else "restore.not_ours")
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, plain_errors(Path(FILE_NAME)):
            return _tried(content, Path(scratch), is_sealed=is_sealed)
    except OSError as error:
        raise StorageError("restore.no_room") from error
    except StorageError as error:
        raise _explained(error) from error
    except (LookupError, TypeError, ValueError) as error:
        raise Problem("restore.damaged") from error


def _tried(content: bytes, folder: Path, *, is_sealed: bool) -> bytes:
    (folder / FILE_NAME).write_bytes(without_wal(content))
    with closing(open_checked(folder / FILE_NAME)) as connection:
        # Opening another program's database would quietly add our tables to it.
        if not connection.execute(_OUR_COLUMNS).fetchone():
            raise Problem("restore.not_ours")
    with closing(Store(folder)) as store, store.connection() as connection:
        # A true copy may hold a table that was damaged before it was made, which must not cost a family all the rest.
        if not (is_sealed or is_sound(store)):
            raise Problem("restore.damaged")
        _vacuum_into(connection, folder / "checked.db")
    return (folder / "checked.db").read_bytes()


def _explained(error: StorageError) -> Problem:
    """A good backup must not be called damaged because the disk that it was tried on is full."""
    code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        return StorageError("restore.no_room")
    return Problem("restore.newer" if error.key == "storage.newer" else "restore.damaged")
