"""Groups and their regulars, and who may see or change them."""

import secrets
import time
from collections.abc import Iterable
from enum import IntEnum
from sqlite3 import Connection
from typing import NamedTuple

from ..games.interface import Problem
from ..tables.faces import FACES
from ..tables.names import name_key, new_name

GROUPS = 1000
REGULARS_IN_A_GROUP = 1000


class Group(NamedTuple):
    id: str
    name: str


class Regular(NamedTuple):
    id: str
    name: str
    face: int
    new_at: str | None = None  # The table that added them, until they have finished a game or sat at another.
    merged_into: str | None = None
    gone: bool = False  # Removed, or merged into someone else.


class Access(IntEnum):
    NONE = 0
    REGULAR = 1  # A device that has sat at one of the group's tables, or hosted one.
    KEEPER = 2  # The device that made the group, or an owner.


def groups_for(db: Connection, device: str, group_id: str | None, *, is_owner: bool) -> dict[Group, Access]:
    """Those that the device may see, or just this one if it may. The last one played is first."""
    rows = db.execute(
        f"""SELECT id, name, keeper = :device OR :owner AS keeps FROM groups
        WHERE {"id = :group" if group_id is not None else "1"} AND (keeps OR EXISTS (
            SELECT 1 FROM sittings CROSS JOIN group_tables USING (table_id)
            WHERE device = :device AND group_id = groups.id))
        ORDER BY coalesce((SELECT max(played) FROM group_tables WHERE group_id = groups.id), created) DESC""",
        {"device": device, "group": group_id, "owner": is_owner},
    )
    return {Group(found, name): Access.KEEPER if keeps else Access.REGULAR for found, name, keeps in rows}


def exists(db: Connection, group_id: str) -> bool:
    return db.execute("SELECT 1 FROM groups WHERE id = ?", (group_id,)).fetchone() is not None


def make_group(db: Connection, typed: str, keeper: str) -> str:
    if db.execute("SELECT count(*) FROM groups").fetchone()[0] >= GROUPS:
        raise Problem("group.too_many", n=GROUPS)
    group_id = secrets.token_hex(6)
    db.execute("INSERT INTO groups VALUES (?, ?, ?, ?)", (group_id, _group_name(typed), time.time(), keeper))
    return group_id


def rename_group(db: Connection, group_id: str, typed: str) -> None:
    db.execute("UPDATE groups SET name = ? WHERE id = ?", (_group_name(typed), group_id))


def _group_name(typed: str) -> str:
    if not typed.strip():
        raise Problem("group.needs_name")
    return new_name(typed)


def delete_group(db: Connection, group_id: str) -> None:
    """Its tables stay, with their games."""
    db.execute("DELETE FROM groups WHERE id = ?", (group_id,))


class Roster:
    """One group's regulars. Only `present`, `get` and `named` may be used once the connection is let go."""

    def __init__(self, db: Connection, group_id: str) -> None:
        self._db = db
        self.group_id = group_id
        rows = db.execute(f"SELECT {', '.join(Regular._fields)} FROM regulars WHERE group_id = ?", (group_id,))
        self._all = {row[0]: Regular._make(row) for row in rows}

    @property
    def present(self) -> list[Regular]:
        """In the order that they came."""
        return [regular for regular in self._all.values() if not regular.gone]

    def get(self, regular_id: str | None) -> Regular | None:
        """Whoever this id means now, after any merge."""
        regular = self._all.get(regular_id or "")
        return self._all.get(regular.merged_into) if regular and regular.merged_into else regular

    def named(self, typed: str) -> Regular | None:
        key = name_key(typed)
        return next((regular for regular in self.present if name_key(regular.name) == key), None)

    def on_device(self, device: str) -> Regular | None:
        """Whom this device last sat as."""
        row = self._db.execute(
            """SELECT regular FROM sittings CROSS JOIN group_tables USING (table_id)
            WHERE device = ? AND group_id = ? AND regular IS NOT NULL ORDER BY since DESC LIMIT 1""",
            (device, self.group_id),
        ).fetchone()
        return self.get(row[0]) if row else None

    def rarest_faces(self) -> list[int]:
        worn = [regular.face for regular in self.present]
        return sorted(range(FACES), key=worn.count)

    def add(self, name: str, face: int, new_at: str | None = None) -> Regular:
        if len(self.present) >= REGULARS_IN_A_GROUP:
            raise Problem("group.full", n=REGULARS_IN_A_GROUP)
        regular = Regular(secrets.token_hex(6), name, face, new_at)
        self._db.execute("INSERT INTO regulars VALUES (?, ?, ?, ?, ?, ?, ?)", (regular.id, self.group_id, *regular[1:]))
        self._all[regular.id] = regular
        return regular

    def add_typed(self, names: Iterable[str]) -> None:
        """Anyone who is already a regular is passed over."""
        for name in names:
            if self.named(name) is None:
                self.add(new_name(name, (regular.name for regular in self.present)), self.rarest_faces()[0])

    def keep(self, changed: Regular) -> None:
        if changed != self._all[changed.id]:
            sql = "UPDATE regulars SET name = ?, face = ?, new_at = ?, merged_into = ?, gone = ? WHERE id = ?"
            self._db.execute(sql, (*changed[1:], changed.id))
            self._all[changed.id] = changed

    def forget(self, newcomer: Regular) -> None:
        self._db.execute("DELETE FROM regulars WHERE id = ?", (newcomer.id,))
        del self._all[newcomer.id]

    def rename(self, regular: Regular, typed: str) -> Regular:
        name = new_name(typed, (other.name for other in self.present if other.id != regular.id))
        if (holder := self.named(name)) and holder.id != regular.id:
            raise Problem("group.name_taken", name=holder.name)
        self.keep(renamed := regular._replace(name=name, new_at=None))
        return renamed

    def merge(self, double: Regular, into: Regular) -> None:
        """From now on `double`'s games and phones are `into`'s."""
        if self._db.execute(
            """SELECT 1 FROM placings AS one JOIN placings AS other USING (play)
            WHERE one.regular = ? AND other.regular = ? AND one.year IS NOT NULL""",
            (double.id, into.id),
        ).fetchone():
            raise Problem("group.played_together", name=into.name)
        ids = {"double": double.id, "into": into.id}
        self._db.execute(
            """INSERT OR IGNORE INTO placings
            SELECT play, :into, group_id, game, year, rank, won, score, gain FROM placings WHERE regular = :double""",
            ids,
        )
        self._db.execute("DELETE FROM placings WHERE regular = :double", ids)
        self._db.execute("UPDATE sittings SET regular = :into WHERE regular = :double", ids)
        self.keep(into._replace(new_at=None))
        for each in [each for each in self._all.values() if double.id in (each.id, each.merged_into)]:
            self.keep(each._replace(name="", new_at=None, merged_into=into.id, gone=True))

    def remove(self, regular: Regular) -> None:
        """Their name goes, and their phones no longer see the group. Everyone else's results stay as they are."""
        self._db.execute("DELETE FROM sittings WHERE regular = ?", (regular.id,))
        self.keep(regular._replace(name="", new_at=None, gone=True))
