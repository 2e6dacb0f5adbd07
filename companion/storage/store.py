"""Tables and their logs in the database."""

import sqlite3
from collections.abc import Callable, Sequence

from ..games.interface import Problem
from ..tables.info import TableInfo
from .database import DatabaseFile
from .stored_info import from_json, to_json
from .stored_log import Row
from .stored_rows import rows_of

# Given a table as it was (if it was a group's) and as it now is. It may amend the table, or refuse the change.
Follower = Callable[[sqlite3.Connection, TableInfo | None, TableInfo], TableInfo]

# As bytes, since SQLite's module will not hand over text that a damaged byte has made invalid.
_DOCUMENTS = "SELECT id, code, CAST(info AS BLOB) FROM tables"
_JOINED = "id IN (SELECT table_id FROM members WHERE device = ?)"


class DamagedTable(Problem):
    """Its stored info cannot be read. It is left as it is until somebody deletes it."""


class Store(DatabaseFile):
    # Called in the transaction that changes a group's table, so that the group never falls out of step.
    follower: Follower | None = None

    def _read(self, where: str, *values: object) -> list[tuple[str, str, TableInfo | None]]:
        with self.connection() as connection:
            rows = connection.execute(f"{_DOCUMENTS} WHERE {where}", values).fetchall()
        return [(table_id, code, from_json(table_id, document)) for table_id, code, document in rows]

    def table(self, table_id: str) -> TableInfo | None:
        for _, code, info in self._read("id = ?", table_id):
            if info is None:
                raise DamagedTable("damaged.table", code=code)
            return info
        return None

    def tables(self, device: str | None = None) -> list[TableInfo]:
        """Those that `device` has joined, or all, except any that are damaged."""
        return [info for _, _, info in (self._read("1") if device is None else self._read(_JOINED, device)) if info]

    def latest_tables(self, device: str | None, most: int) -> list[TableInfo]:
        """The few of those that were last played. The rest are not read, so a club's home page stays quick."""
        joined = "EXISTS (SELECT 1 FROM members WHERE table_id = id AND device = ?)"
        found = self._read(f"(? OR {joined}) ORDER BY played DESC LIMIT ?", device is None, device, most)
        return [info for _, _, info in found if info]

    def codes(self, device: str | None = None) -> dict[str, str]:
        """By id, of the same tables, the damaged ones included."""
        where, values = ("1", []) if device is None else (_JOINED, [device])
        with self.connection() as connection:
            return dict(connection.execute(f"SELECT id, code FROM tables WHERE {where}", values))

    def devices_at(self, table_id: str) -> list[str]:
        """In the order that they came, so its host is first. It needs nothing from the table's info."""
        return self.column("SELECT device FROM members WHERE table_id = ? ORDER BY rowid", table_id)

    def table_count(self, device: str | None = None) -> int:
        rows, values = ("tables", []) if device is None else ("members WHERE device = ?", [device])
        return int(self.column(f"SELECT count(*) FROM {rows}", *values)[0])

    def table_with_code(self, code: str) -> str | None:
        return next(iter(self.column("SELECT id FROM tables WHERE code = ?", code)), None)

    def entries(self, table_id: str, game: int) -> list[Row]:
        with self.connection() as connection:
            return rows_of(connection, table_id, game)

    def owners(self) -> set[str]:
        return set(self.column("SELECT device FROM owners"))

    def add_owner(self, device: str) -> None:
        with self.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO owners VALUES (?)", (device,))

    def save(self, info: TableInfo) -> TableInfo:
        """Gives the table as it was stored, with whatever its group added."""
        return self.append(info, [], with_info=True)

    def append(self, info: TableInfo, rows: Sequence[Row], *, with_info: bool) -> TableInfo:
        """Add entries to the table's latest game, in one transaction with its info if that changed."""
        with self.transaction() as connection:
            before = self._write_info(connection, info) if with_info else None
            connection.conn.executemany(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                ((info.id, info.games[-1].number, *row) for row in rows),
            )
            return self._follow(connection, before, info) if with_info else info

    def delete_game(self, info: TableInfo, number: int) -> None:
        """`info` is the table without that game."""
        with self.transaction() as connection:
            self._follow(connection, self._write_info(connection, info), info)
            connection.execute("DELETE FROM entries WHERE table_id = ? AND game = ?", (info.id, number))

    def delete_table(self, table_id: str) -> None:
        with self.transaction() as connection:
            connection.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    @staticmethod
    def _write_info(connection: sqlite3.Connection, info: TableInfo) -> TableInfo | None:
        """Gives what it replaced, if a group will want to know."""
        replaced = connection.execute(f"{_DOCUMENTS} WHERE id = ?", (info.id,)).fetchone() if info.group else None
        played = info.games[-1].started if info.games else info.created
        connection.execute(
            """INSERT INTO tables VALUES (:id, :code, :info, :played)
            ON CONFLICT (id) DO UPDATE SET code = :code, info = :info, played = :played""",
            {"id": info.id, "code": info.code, "info": to_json(info), "played": played},
        )
        connection.execute("DELETE FROM members WHERE table_id = ?", (info.id,))
        connection.conn.executemany("INSERT INTO members VALUES (?, ?)", ((info.id, device) for device in info.devices))
        return from_json(info.id, replaced[2]) if replaced else None

    def _follow(self, connection: sqlite3.Connection, before: TableInfo | None, info: TableInfo) -> TableInfo:
        if not (info.group and self.follower):
            return info
        followed = self.follower(connection, before if before and before.group == info.group else None, info)
        if followed != info:
            self._write_info(connection, followed)
        return followed
