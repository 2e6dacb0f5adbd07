"""The SQLite file: opening it, sharing it between threads, and saying what went wrong with it."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from queue import Empty, SimpleQueue
from typing import Any, Literal
from urllib.parse import quote

from sqlite_utils import Database

from ..games.interface import Problem
from .migrations import migrations

FILE_NAME = "kumakuku.db"
WAIT_SECONDS = 2
# A larger database is read through by each day's backup, and before an upgrade, so that starting stays quick.
CHECKED_AT_START_BYTES = 30_000_000


class StorageError(Problem):
    """The database could not be used, and nothing was changed."""


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        kinds = {
            sqlite3.SQLITE_BUSY: "locked",
            sqlite3.SQLITE_LOCKED: "locked",
            sqlite3.SQLITE_FULL: "full",
            sqlite3.SQLITE_CORRUPT: "damaged",
            sqlite3.SQLITE_NOTADB: "damaged",
        }
        # The low byte of an extended code is its primary code.
        kind = kinds.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "unwritable")
        raise StorageError(f"storage.{kind}", file=path.name) from error


def sqlite_uri(absolute: PurePath) -> str:
    """Unlike `as_uri`, it keeps a Windows network path's computer in the path: SQLite refuses a URI with a host."""
    path = absolute.as_posix()
    return "file://" + quote(os.fsencode(path if path.startswith("/") else f"/{path}"), safe="/:")


def open_for_writing(path: Path) -> sqlite3.Connection:
    """What it commits has reached the disk."""
    connection = sqlite3.connect(path, timeout=WAIT_SECONDS, check_same_thread=False)
    try:
        # On macOS, a plain fsync leaves the data in the drive's cache.
        connection.executescript("PRAGMA fullfsync = ON; PRAGMA synchronous = FULL")
    except BaseException:
        connection.close()
        raise
    return connection


def _open_for_reading(path: Path) -> sqlite3.Connection:
    uri = f"{sqlite_uri(path.resolve())}?mode=ro"
    connection = sqlite3.connect(uri, uri=True, timeout=WAIT_SECONDS, check_same_thread=False)
    # Each thread may come to have one, and any write empties its cache.
    connection.execute("PRAGMA cache_size = -500")
    return connection


def open_checked(path: Path, *, every_page: bool = True) -> sqlite3.Connection:
    """A connection for reading a sound database of ours. A damaged one stays as it is."""
    # A -journal file is a write that was cut short, which SQLite must take back before it will read.
    mode = "rw" if Path(f"{path.resolve()}-journal").exists() else "ro"
    connection = sqlite3.connect(f"{sqlite_uri(path.resolve())}?mode={mode}", uri=True, timeout=WAIT_SECONDS)
    try:
        if every_page and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StorageError("storage.damaged", file=path.name)
        db = Database(connection, execute_plugins=False)
        if {applied.name for applied in migrations.applied(db)} - _migration_names():
            raise StorageError("storage.newer", file=path.name)
    except (UnicodeDecodeError, KeyError) as error:
        # The damage is in the schema's own text.
        connection.close()
        raise StorageError("storage.damaged", file=path.name) from error
    except BaseException:
        connection.close()
        raise
    return connection


def _migration_names() -> set[str]:
    with closing(Database(memory=True, execute_plugins=False)) as empty:
        return {migration.name for migration in migrations.pending(empty)}


class DatabaseFile:
    """Threads take turns on one connection to write. Reading has others, so it neither waits nor holds a write up."""

    def __init__(self, folder: Path | None, before_upgrade: Callable[[], None] = lambda: None) -> None:
        """With no folder, it is in memory."""
        self.path = folder / FILE_NAME if folder else Path(":memory:")
        self._lock = threading.RLock()
        self._writing_thread: int | None = None
        self._idle_readers: SimpleQueue[sqlite3.Connection] = SimpleQueue()
        self._has_wal = False
        self._waited_in_vain = False
        self._changes_seen = 0
        with plain_errors(self.path):
            if folder and self.path.exists():
                is_small = self.path.stat().st_size <= CHECKED_AT_START_BYTES
                with closing(Database(open_checked(self.path, every_page=is_small), execute_plugins=False)) as found:
                    if migrations.applied(found) and migrations.pending(found):
                        before_upgrade()
            self._db = Database(open_for_writing(self.path), execute_plugins=False)
            self._unseal()
            self.set_journal_mode("WAL")
            self._db.execute("PRAGMA foreign_keys = ON")
            # A short log is soon written over in place, which syncs a third faster than one that grows.
            self._db.execute("PRAGMA wal_autocheckpoint = 200")
            migrations.apply(self._db)

    def _unseal(self) -> None:
        """A backup that was copied into place gives up its digest before any other write can make that stale."""
        if self.value("PRAGMA application_id"):
            self._db.conn.executescript("BEGIN; PRAGMA application_id = 0; PRAGMA user_version = 0; COMMIT")

    def set_journal_mode(self, mode: Literal["WAL", "MEMORY"]) -> None:
        with self.connection():
            self._close_readers()
            self._has_wal = self.value(f"PRAGMA journal_mode = {mode}") == "wal"

    def checkpoint_if_idle(self) -> None:
        """If nothing has been written since the last call, empty the -wal file into the database's own."""
        with self.connection() as connection:
            seen, self._changes_seen = self._changes_seen, connection.total_changes
            if seen == self._changes_seen and Path(f"{self.path.resolve()}-wal").stat().st_size:
                # A move must not queue behind this while it waits for a reader. The next call tries again.
                wait = self.value("PRAGMA busy_timeout")
                connection.execute("PRAGMA busy_timeout = 0")
                try:
                    self.value("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    connection.execute(f"PRAGMA busy_timeout = {wait}")

    def close(self) -> None:
        with self._lock:
            # The writer goes last, since only the last to close can take the -wal file away.
            self._close_readers()
            self._db.close()

    def _close_readers(self) -> None:
        self._has_wal = False
        with suppress(Empty):
            while True:
                self._idle_readers.get_nowait().close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A thread that is writing must see its own changes, and without WAL a second connection would gain nothing."""
        if self._writing_thread == threading.get_ident() or not self._has_wal:
            with self.connection() as connection:
                yield connection
            return
        with plain_errors(self.path):
            try:
                reader = self._idle_readers.get_nowait()
            except Empty:
                reader = _open_for_reading(self.path)
            try:
                yield reader
            finally:
                self._idle_readers.put(reader)

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """The one that writes. Every move waits while it is held."""
        # Bounded, or everyone queued behind a locked database would wait out everyone else's turn.
        if not self._lock.acquire(timeout=2 * WAIT_SECONDS):
            raise StorageError("storage.locked", file=self.path.name)
        outer, self._writing_thread = self._writing_thread, threading.get_ident()
        try:
            with plain_errors(self.path):
                yield self._db.conn
        finally:
            self._writing_thread = outer
            self._lock.release()

    @contextmanager
    def transaction(self) -> Iterator[Database]:
        """One inside another is part of it, and so is whatever this thread reads meanwhile."""
        with self.connection() as connection:
            if connection.in_transaction:
                yield self._db
                return
            with connection:
                self._begin(connection)
                yield self._db

    def _begin(self, connection: sqlite3.Connection) -> None:
        """Once one write has waited in vain for another program, the rest are told at once, until it lets go."""
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            self._waited_in_vain = True
            connection.execute("PRAGMA busy_timeout = 0")
            raise
        if self._waited_in_vain:
            self._waited_in_vain = False
            connection.execute(f"PRAGMA busy_timeout = {WAIT_SECONDS * 1000}")

    def rows(self, sql: str, *values: object, **named: object) -> list[Any]:
        with self.reading() as connection:
            return connection.execute(sql, named or values).fetchall()

    def column(self, sql: str, *values: object, **named: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *values, **named)]

    def value(self, sql: str, *values: object, **named: object) -> Any:
        """The first of the first row, or None."""
        with self.reading() as connection, closing(connection.execute(sql, named or values)) as found:
            row = found.fetchone()
        return row and row[0]
