"""Tables and their logs in the database. Groups and their league are reached from here too."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import MsgspecError

from ..tables.info import TableInfo
from ..tables.refusals import DamagedTable
from .database import DatabaseFile, StorageError
from .packed_rows import Pack, Unpacked
from .stored_groups import StoredGroups
from .stored_info import from_json, to_json
from .stored_league import StoredLeague
from .stored_log import ROWS_OF_A_GAME, Row, standing_moves

# How long a post is known again for. A page that has lain open since last week means a new table.
POSTS_KEPT_SECONDS = 3600

# As bytes, since SQLite's module will not hand over text that a damaged byte has made invalid.
_DOCUMENTS = "SELECT id, code, CAST(info AS BLOB) FROM tables"


class Listed(NamedTuple):
    id: str
    code: str
    info: TableInfo | None  # None if it is damaged.


class Store(DatabaseFile):
    def __init__(self, folder: Path | None, before_upgrade: Callable[[], None] = lambda: None) -> None:
        super().__init__(folder, before_upgrade)
        self.groups = StoredGroups(self)
        self.league = StoredLeague(self, self.groups)
        self.owners: set[str] = set(self.column("SELECT device FROM owners"))

    def add_owner(self, device: str) -> None:
        with self.transaction() as db:
            db.table("owners").insert({"device": device}, ignore=True)
        self.owners.add(device)

    def _read(self, where: str, *values: object) -> list[tuple[str, TableInfo | None]]:
        rows = self.rows(f"{_DOCUMENTS} WHERE {where}", *values)
        return [(code, from_json(table_id, document)) for table_id, code, document in rows]

    def table(self, table_id: str) -> TableInfo | None:
        for code, info in self._read("id = ?", table_id):
            if info is None:
                raise DamagedTable("damaged.table", code=code)
            return info
        return None

    def sound_table(self, table_id: str | None) -> TableInfo | None:
        """None for a damaged one too."""
        return next((info for _, info in self._read("id = ?", table_id)), None)

    def tables(self) -> list[TableInfo]:
        """All, except any that are damaged."""
        return [info for _, info in self._read("1") if info]

    def listed_tables(self, device: str | None, most: int, skip: int = 0) -> list[Listed]:
        """Some of those that `device` has joined, or of all, the last played first. The rest are not read."""
        ids = "id FROM tables" if device is None else "table_id FROM members WHERE device = :device"
        sql = f"""{_DOCUMENTS} WHERE id IN (SELECT {ids} ORDER BY played DESC, 1 DESC LIMIT :most OFFSET :skip)
            ORDER BY played DESC, id DESC"""
        rows = self.rows(sql, device=device, most=most, skip=skip)
        return [Listed(table_id, code, from_json(table_id, document)) for table_id, code, document in rows]

    def latest_tables(self, device: str | None, most: int) -> list[TableInfo]:
        return [listed.info for listed in self.listed_tables(device, most) if listed.info]

    def devices_at(self, table_id: str) -> list[str]:
        """In the order that they came, so its host is first. It needs nothing from the table's info."""
        return self.column("SELECT device FROM members WHERE table_id = ? ORDER BY rowid", table_id)

    def table_count(self, device: str | None = None) -> int:
        rows, values = ("tables", []) if device is None else ("members WHERE device = ?", [device])
        return int(self.value(f"SELECT count(*) FROM {rows}", *values))

    def table_with_code(self, code: str) -> str | None:
        """The one that has it now, or once had it."""
        sql = "SELECT id FROM tables WHERE code = :code UNION ALL SELECT table_id FROM old_codes WHERE code = :code"
        found: str | None = self.value(sql, code=code)
        return found

    def entries(self, table_id: str, game: int) -> Iterable[Row]:
        packs = "SELECT version, rows FROM packed_entries WHERE table_id = ? AND game = ? ORDER BY version"
        plain = map(Row._make, self.rows(ROWS_OF_A_GAME, table_id, game))
        return Unpacked([*map(Pack._make, self.rows(packs, table_id, game)), *plain])

    def entry_count(self, table_id: str, game: int) -> int:
        return int(self.value("SELECT max(version) FROM entries WHERE table_id = ? AND game = ?", table_id, game) or 0)

    def last_entry_at(self, table_id: str, game: int) -> float:
        sql = "SELECT at FROM entries WHERE table_id = ? AND game = ? ORDER BY version DESC"
        return float(self.value(sql, table_id, game) or 0)

    def standing_moves(self, table_id: str, game: int, coming: Sequence[Row | Pack] = ()) -> list[Any] | None:
        """Those that undo has left, as plain JSON values. None if the log is damaged."""
        with suppress(MsgspecError, StorageError, IndexError):
            return standing_moves(chain(self.entries(table_id, game), Unpacked(coming)))
        return None

    def save(self, info: TableInfo, rows: Sequence[Row | Pack] = ()) -> None:
        """With entries for its latest game."""
        played = info.games[-1].started if info.games else info.created
        with self.transaction() as db:
            db.execute(
                "INSERT INTO old_codes SELECT code, id FROM tables WHERE id = ? AND code != ?", (info.id, info.code)
            )
            db.execute(
                """INSERT INTO tables VALUES (:id, :code, :info, :played)
                ON CONFLICT (id) DO UPDATE SET code = :code, info = :info, played = :played""",
                {"id": info.id, "code": info.code, "info": to_json(info), "played": played},
            )
            db.execute("DELETE FROM members WHERE table_id = ?", (info.id,))
            members = ((info.id, device, played) for device in info.devices)
            db.conn.executemany("INSERT INTO members VALUES (?, ?, ?)", members)
            self.append(info, rows)

    def append(self, info: TableInfo, rows: Sequence[Row | Pack]) -> None:
        with self.transaction() as db:
            for row in rows:
                table = "packed_entries" if isinstance(row, Pack) else "entries"
                values = (info.id, info.games[-1].number, *row)
                db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)

    def delete_log(self, table_id: str, game: int) -> None:
        with self.transaction() as db:
            for table in ("entries", "packed_entries"):
                db.table(table).delete_where("table_id = ? AND game = ?", (table_id, game))

    def delete_table(self, table_id: str) -> None:
        with self.transaction() as db:
            db.table("tables").delete_where("id = ?", (table_id,))

    def table_changed_by(self, post: str) -> str | None:
        """If that post has been carried out lately."""
        found: str | None = self.value("SELECT table_id FROM posts WHERE id = ?", post)
        return found

    def note_post(self, post: str, table_id: str) -> None:
        if post:
            with self.transaction() as db:
                db.execute("REPLACE INTO posts VALUES (?, ?, ?)", (post, table_id, time.time()))

    def forget_old_posts(self) -> None:
        with self.transaction() as db:
            db.table("posts").delete_where("at < ?", (time.time() - POSTS_KEPT_SECONDS,))
