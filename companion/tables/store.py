"""Tables and their logs in the database."""

import sqlite3
from collections.abc import Sequence

import msgspec

from ..games.codec import dump, parse
from .database import DatabaseFile
from .info import TableInfo
from .stored_log import Row


class Store(DatabaseFile):
    def _infos(self, where: str, *values: object) -> list[TableInfo]:
        documents = self.column(f"SELECT info FROM tables {where}", *values)
        return [parse(msgspec.json.decode(document), TableInfo) for document in documents]

    def table(self, table_id: str) -> TableInfo | None:
        return next(iter(self._infos("WHERE id = ?", table_id)), None)

    def tables(self, device: str | None = None) -> list[TableInfo]:
        """Those that `device` has joined, or all."""
        if device is None:
            return self._infos("")
        return self._infos("WHERE id IN (SELECT table_id FROM members WHERE device = ?)", device)

    def table_count(self) -> int:
        return int(self.column("SELECT count(*) FROM tables")[0])

    def table_with_code(self, code: str) -> str | None:
        return next(iter(self.column("SELECT id FROM tables WHERE code = ?", code)), None)

    def entries(self, table_id: str, game: int) -> list[Row]:
        sql = f"SELECT {', '.join(Row._fields)} FROM entries WHERE table_id = ? AND game = ? ORDER BY version"
        with self.connection() as connection:
            return [Row(*row) for row in connection.execute(sql, (table_id, game))]

    def owners(self) -> set[str]:
        return set(self.column("SELECT device FROM owners"))

    def add_owner(self, device: str) -> None:
        with self.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO owners VALUES (?)", (device,))

    def save(self, info: TableInfo) -> TableInfo:
        """Gives the table as it was stored."""
        self.append(info, [], with_info=True)
        return info

    def append(self, info: TableInfo, rows: Sequence[Row], *, with_info: bool) -> None:
        """Add entries to the table's latest game, in one transaction with its info if that changed."""
        with self.transaction() as connection:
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
        with self.transaction() as connection:
            self._write_info(connection, info)
            connection.execute("DELETE FROM entries WHERE table_id = ? AND game = ?", (info.id, number))

    def delete_table(self, table_id: str) -> None:
        with self.transaction() as connection:
            connection.execute("DELETE FROM tables WHERE id = ?", (table_id,))
