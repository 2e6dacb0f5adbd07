"""Groups in the database: their regulars, their tables, and the devices that have sat at those."""

import time
from collections.abc import Collection, Iterable

from ..groups.enrolling import Sitting
from ..groups.nights import PAUSE, UNDATED
from ..groups.roster import Access, Group, Roster
from ..tables.info import TableInfo
from ..tables.names import name_key
from .database import DatabaseFile
from .stored_regulars import StoredRegulars


class StoredGroups:
    def __init__(self, file: DatabaseFile) -> None:
        self._file = file

    def seen_by(self, device: str, group_id: str | None, *, is_owner: bool) -> list[Group]:
        rows = self._file.rows(
            f"""SELECT id, name, :owner OR EXISTS (
                SELECT 1 FROM keepers WHERE group_id = groups.id AND device = :device) AS keeps FROM groups
            WHERE {"id = :group" if group_id is not None else "1"} AND (keeps OR EXISTS (
                SELECT 1 FROM sittings WHERE device = :device AND group_id = groups.id))
            ORDER BY coalesce((SELECT max(played) FROM group_tables WHERE group_id = groups.id), created) DESC""",
            device=device,
            group=group_id,
            owner=is_owner,
        )
        return [Group(found, name, Access.KEEPER if keeps else Access.REGULAR) for found, name, keeps in rows]

    def exists(self, group_id: str | None) -> bool:
        """A table goes on naming a deleted group until it next changes."""
        return bool(self._file.value("SELECT 1 FROM groups WHERE id = ?", group_id))

    def count(self) -> int:
        return int(self._file.value("SELECT count(*) FROM groups"))

    def add(self, group: Group, keeper: str) -> None:
        with self._file.transaction() as db:
            db.table("groups").insert({"id": group.id, "name": group.name, "created": time.time(), "made_by": keeper})
            db.table("keepers").insert({"group_id": group.id, "device": keeper, "since": time.time()})

    def rename(self, group_id: str, name: str) -> None:
        with self._file.transaction() as db:
            db.table("groups").update(group_id, {"name": name})

    def delete(self, group_id: str) -> None:
        with self._file.transaction() as db:
            db.table("groups").delete(group_id)

    def keepers(self, group_id: str) -> list[str]:
        return self._file.column("SELECT device FROM keepers WHERE group_id = ? AND device IS NOT NULL", group_id)

    def invite_keeper(self, group_id: str, link: str) -> None:
        with self._file.transaction() as db:
            db.table("keepers").insert({"group_id": group_id, "link": link, "since": time.time()})

    def invitation(self, link: str, since: float) -> tuple[str, str, bool] | None:
        """Its group's id and name, and whether it was made since then and nobody has accepted it."""
        sql = "SELECT id, name, device IS NULL AND since > ? FROM keepers JOIN groups ON id = group_id WHERE link = ?"
        return next(iter(self._file.rows(sql, since, link)), None)

    def accept_invitation(self, link: str, device: str) -> None:
        with self._file.transaction() as db:
            db.execute("UPDATE keepers SET device = ? WHERE link = ?", (device, link))

    def keep_only_on(self, group_id: str, device: str) -> None:
        with self._file.transaction() as db:
            db.table("keepers").delete_where("group_id = ?", (group_id,))
            db.table("keepers").insert({"group_id": group_id, "device": device, "since": time.time()})

    def regulars(self, group_id: str) -> StoredRegulars:
        return StoredRegulars(self._file, group_id)

    def roster(self, group_id: str) -> Roster:
        return Roster(group_id, self.regulars(group_id))

    def save_roster(self, roster: Roster) -> None:
        with self._file.transaction() as db:
            for regular_id, regular in roster.changes.items():
                if regular:
                    found_by = {"group_id": roster.group_id, "name_key": name_key(regular.name)}
                    db.table("regulars").upsert(regular._asdict() | found_by, pk="id")
                else:
                    db.table("regulars").delete_where("id = ?", (regular_id,))

    def save_table(self, info: TableInfo, sittings: Iterable[Sitting]) -> None:
        played = max((game.date or UNDATED for game in info.games), default=None)
        with self._file.transaction() as db:
            db.execute(
                """INSERT INTO group_tables VALUES (?, ?, ?)
                ON CONFLICT (table_id) DO UPDATE SET played = excluded.played""",
                (info.id, info.group, played),
            )
            db.execute("DELETE FROM sittings WHERE table_id = ?", (info.id,))
            rows = ((info.id, *each, info.group) for each in sittings)
            db.conn.executemany("INSERT INTO sittings VALUES (?, ?, ?, ?, ?)", rows)

    def move_sittings(self, double: str, into: str) -> None:
        with self._file.transaction() as db:
            db.execute("UPDATE sittings SET regular = ? WHERE regular = ?", (into, double))

    def devices_of(self, regular_id: str) -> set[str]:
        return set(self._file.column("SELECT device FROM sittings WHERE regular = ?", regular_id))

    def tables_joined_by(self, group_id: str, device: str) -> list[str]:
        sql = "SELECT table_id FROM members JOIN group_tables USING (table_id) WHERE device = ? AND group_id = ?"
        return self._file.column(sql, device, group_id)

    def shut_out(self, group_id: str, regular_id: str, devices: Collection[str]) -> None:
        """A link that one of them made, and has yet to use, would let it back in, so open links go too."""
        with self._file.transaction() as db:
            db.execute("DELETE FROM sittings WHERE regular = ?", (regular_id,))
            for device in devices:
                db.execute("DELETE FROM keepers WHERE group_id = ? AND coalesce(device = ?, 1)", (group_id, device))
                db.execute("DELETE FROM sittings WHERE device = ? AND group_id = ?", (device, group_id))

    def regular_on(self, group_id: str, device: str) -> str | None:
        """Whom this device last sat as."""
        found: str | None = self._file.value(
            """SELECT regular FROM sittings
            WHERE device = ? AND group_id = ? AND regular IS NOT NULL ORDER BY since DESC LIMIT 1""",
            device,
            group_id,
        )
        return found

    def last_table(self, group_id: str, device: str) -> str | None:
        """The last to play. If the night had several, the one that this device was at."""
        since = (self._file.value("SELECT max(played) FROM group_tables WHERE group_id = ?", group_id) or 0) - PAUSE
        found: str | None = self._file.value(
            f"""SELECT table_id FROM group_tables WHERE group_id = ? AND {"played" if since > 0 else "0"} >= ?
            ORDER BY EXISTS (SELECT 1 FROM sittings WHERE table_id = group_tables.table_id AND device = ?) DESC,
                played DESC, rowid DESC""",
            group_id,
            since,
            device,
        )
        return found

    def newest_table(self, group_id: str) -> str | None:
        sql = "SELECT table_id FROM group_tables WHERE group_id = ? ORDER BY rowid DESC"
        found: str | None = self._file.value(sql, group_id)
        return found

    def tables_in_play(self, group_id: str) -> list[str]:
        """Those whose latest game is not over."""
        sql = """SELECT id FROM group_tables JOIN tables ON id = table_id WHERE group_id = ? AND json_valid(info)
            AND json_type(info, '$.plan') = 'null' AND json_extract(info, '$.games[#-1].winners') IS NULL"""
        return self._file.column(sql, group_id)

    def tables_since(self, group_id: str, moment: float) -> list[str]:
        """Those that have begun a game since then, or have yet to begin one."""
        tables = "SELECT table_id FROM group_tables WHERE group_id = :group"
        sql = f"{tables} AND played >= :moment UNION ALL {tables} AND played IS NULL"
        return self._file.column(sql, group=group_id, moment=moment)
