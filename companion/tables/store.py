"""The SQLite file: its schema, and every read and write."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from sqlite_utils import Database, Migrations

from ..games.codec import dump, parse
from ..games.interface import Problem
from .info import TableInfo
from .stored_log import Row

FILE_NAME = "kumakuku.db"
WAIT_SECONDS = 2

migrations = Migrations("kumakuku")


@migrations()
def create_tables(db: Database) -> None:
    db.execute("CREATE TABLE tables (id TEXT PRIMARY KEY, code TEXT NOT NULL UNIQUE, info TEXT NOT NULL)")
    db.execute("CREATE TABLE owners (device TEXT PRIMARY KEY)")
    db.execute(
        """CREATE TABLE members (
            table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, device TEXT NOT NULL,
            PRIMARY KEY (table_id, device))"""
    )
    db.execute("CREATE INDEX members_by_device ON members (device)")
    db.execute(
        """CREATE TABLE entries (
            table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, game INTEGER NOT NULL,
            version INTEGER NOT NULL, kind TEXT NOT NULL, post TEXT NOT NULL, device TEXT NOT NULL,
            at REAL NOT NULL, keep INTEGER NOT NULL, times INTEGER NOT NULL, moves TEXT NOT NULL,
            outcomes TEXT NOT NULL, revision INTEGER NOT NULL,
            PRIMARY KEY (table_id, game, version))"""
    )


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


def open_checked(path: Path) -> sqlite3.Connection:
    """A read-only connection to a sound database of ours. Read-only, so that a damaged one stays as it is."""
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=WAIT_SECONDS)
    try:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StorageError("storage.damaged", file=path.name)
        db = Database(connection, execute_plugins=False)
        if {applied.name for applied in migrations.applied(db)} - _migration_names():
            raise StorageError("storage.newer", file=path.name)
    except BaseException:
        connection.close()
        raise
    return connection


def _migration_names() -> set[str]:
    with closing(Database(memory=True, execute_plugins=False)) as empty:
        return {migration.name for migration in migrations.pending(empty)}


class Store:
    """One connection shared by all threads: SQLite has one writer at a time in any case."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.Lock()
        with plain_errors(self.path):
            if self.path.exists():
                open_checked(self.path).close()
            connection = sqlite3.connect(self.path, timeout=WAIT_SECONDS, check_same_thread=False)
            self._db = Database(connection, execute_plugins=False)
            self._db.enable_wal()
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA foreign_keys = ON")
            migrations.apply(self._db)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        # Bounded, or everyone queued behind a locked database would wait out everyone else's turn.
        if not self._lock.acquire(timeout=2 * WAIT_SECONDS):
            raise StorageError("storage.locked", file=self.path.name)
        try:
            with plain_errors(self.path):
                yield self._db.conn
        finally:
            self._lock.release()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._connection() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def _column(self, sql: str, *values: object) -> list[str]:
        with self._connection() as connection:
            return [row[0] for row in connection.execute(sql, values)]

    def _infos(self, where: str, *values: object) -> list[TableInfo]:
        documents = self._column(f"SELECT info FROM tables {where}", *values)
        return [parse(msgspec.json.decode(document), TableInfo) for document in documents]

    def table(self, table_id: str) -> TableInfo | None:
        return next(iter(self._infos("WHERE id = ?", table_id)), None)

    def tables(self, device: str | None = None) -> list[TableInfo]:
        """Those that `device` has joined, or all."""
        if device is None:
            return self._infos("")
        return self._infos("WHERE id IN (SELECT table_id FROM members WHERE device = ?)", device)

    def table_count(self) -> int:
        return int(self._column("SELECT count(*) FROM tables")[0])

    def table_with_code(self, code: str) -> str | None:
        return next(iter(self._column("SELECT id FROM tables WHERE code = ?", code)), None)

    def entries(self, table_id: str, game: int) -> list[Row]:
        sql = f"SELECT {', '.join(Row._fields)} FROM entries WHERE table_id = ? AND game = ? ORDER BY version"
        with self._connection() as connection:
            return [Row(*row) for row in connection.execute(sql, (table_id, game))]

    def owners(self) -> set[str]:
        return set(self._column("SELECT device FROM owners"))

    def add_owner(self, device: str) -> None:
        with self._transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO owners VALUES (?)", (device,))

    def save(self, info: TableInfo) -> None:
        self.append(info, [], with_info=True)

    def append(self, info: TableInfo, rows: Sequence[Row], *, with_info: bool) -> None:
        """Add entries to the table's latest game, in one transaction with its info if that changed."""
        with self._transaction() as connection:
            if with_info:
                self._write_info(connection, info)
            connection.executemany(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                ((info.id, info.games[-1].number, *row) for row in rows),
            )

    @staticmethod
    def _write_info(connection: sqlite3.Connection, info: TableInfo) -> None:
        connection.execute(
            "INSERT INTO tables VALUES (:id, :code, :info) ON CONFLICT (id) DO UPDATE SET code = :code, info = :info",
            {"id": info.id, "code": info.code, "info": msgspec.json.encode(dump(info)).decode()},
        )
        connection.execute("DELETE FROM members WHERE table_id = ?", (info.id,))
        connection.executemany("INSERT INTO members VALUES (?, ?)", ((info.id, device) for device in info.devices))

    def delete_game(self, info: TableInfo, number: int) -> None:
        """`info` is the table without that game."""
        with self._transaction() as connection:
            self._write_info(connection, info)
            connection.execute("DELETE FROM entries WHERE table_id = ? AND game = ?", (info.id, number))

    def delete_table(self, table_id: str) -> None:
        with self._transaction() as connection:
            connection.execute("DELETE FROM tables WHERE id = ?", (table_id,))
