"""Groups and their regulars."""

import secrets
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from ..games.interface import Problem
from ..tables.faces import FACES
from ..tables.names import name_key, new_name
from ..tables.refusals import Missing

GROUPS = 1000
REGULARS_IN_A_GROUP = 1000


class Access(IntEnum):
    REGULAR = 1  # A device that has sat at one of the group's tables, or hosted one.
    KEEPER = 2  # The device that made the group, or an owner.


class Group(NamedTuple):
    id: str
    name: str
    access: Access  # Of the device that it was looked up for.


class Regular(NamedTuple):
    id: str
    name: str
    face: int
    new_at: str | None = None  # The table that added them, until they have finished a game or sat at another.
    merged_into: str | None = None
    gone: bool = False  # Removed, or merged into someone else.


def new_group(typed: str, groups_so_far: int) -> Group:
    if groups_so_far >= GROUPS:
        raise Problem("group.too_many", n=GROUPS)
    return Group(secrets.token_hex(6), group_name(typed), Access.KEEPER)


def group_name(typed: str) -> str:
    if not typed.strip():
        raise Problem("group.needs_name")
    return new_name(typed)


class Roster:
    """One group's regulars. What is done to it is noted in `changes`, to be stored."""

    def __init__(self, group_id: str, regulars: Iterable[Regular]) -> None:
        self.group_id = group_id
        self.changes: dict[str, Regular | None] = {}  # By id. None for someone who is to be forgotten.
        self._all = {regular.id: regular for regular in regulars}

    @property
    def present(self) -> list[Regular]:
        """In the order that they came."""
        return [regular for regular in self._all.values() if not regular.gone]

    def get(self, regular_id: str | None) -> Regular | None:
        """Whoever this id means now, after any merge."""
        regular = self._all.get(regular_id or "")
        return self._all.get(regular.merged_into) if regular and regular.merged_into else regular

    def among(self, ids: Iterable[str | None]) -> list[Regular]:
        """Those whom these ids mean, once each, unless they have been removed."""
        return list(dict.fromkeys(regular for regular in map(self.get, ids) if regular and not regular.gone))

    def known(self, regular_id: str) -> Regular:
        if not (found := self.among([regular_id])):
            raise Missing("group.no_such_person")
        return found[0]

    @property
    def by_id(self) -> dict[str, Regular]:
        """Whom each id means now, unless they have been removed."""
        return {each: regular for each in self._all for regular in self.among([each])}

    @property
    def names(self) -> dict[str, str]:
        return {each: regular.name for each, regular in self.by_id.items()}

    def named(self, typed: str) -> Regular | None:
        """Whoever has this name now."""
        key = name_key(typed)
        return next((regular for regular in self.present if name_key(regular.name) == key), None)

    def meant_by(self, typed: str) -> Regular | None:
        """Whoever has this name, or else whoever it was merged into."""
        key = name_key(typed)
        merged = (each.id for each in reversed(self._all.values()) if each.merged_into and name_key(each.name) == key)
        return self.named(typed) or next(iter(self.among(merged)), None)

    def rarest_faces(self) -> list[int]:
        worn = [regular.face for regular in self.present]
        return sorted(range(FACES), key=worn.count)

    def keep(self, changed: Regular) -> Regular:
        if changed != self._all.get(changed.id):
            self._all[changed.id] = self.changes[changed.id] = changed
        return changed

    def add(self, name: str, face: int, new_at: str | None = None) -> Regular:
        if len(self.present) >= REGULARS_IN_A_GROUP:
            raise Problem("group.full", n=REGULARS_IN_A_GROUP)
        return self.keep(Regular(secrets.token_hex(6), name, face, new_at))

    def add_typed(self, names: Iterable[str]) -> None:
        """Anyone who is already a regular is passed over."""
        for name in names:
            if self.meant_by(name) is None:
                self.add(new_name(name, (regular.name for regular in self.present)), self.rarest_faces()[0])

    def settle(self, regular_id: str) -> None:
        """They are no longer a newcomer, whom the table that added them may correct or remove."""
        self.keep(self._all[regular_id]._replace(new_at=None))

    def forget(self, newcomer: Regular) -> None:
        del self._all[newcomer.id]
        self.changes[newcomer.id] = None

    def rename(self, regular: Regular, typed: str) -> Regular:
        name = new_name(typed, (other.name for other in self.present if other.id != regular.id))
        if (holder := self.named(name)) and holder.id != regular.id:
            raise Problem("group.name_taken", name=holder.name)
        return self.keep(regular._replace(name=name, new_at=None))

    def merge(self, double: Regular, into: Regular) -> None:
        self.settle(into.id)
        for each in self._with_doubles(double):
            self.keep(each._replace(new_at=None, merged_into=into.id, gone=True))

    def remove(self, regular: Regular) -> None:
        for each in self._with_doubles(regular):
            self.keep(each._replace(name="", new_at=None, gone=True))

    def _with_doubles(self, regular: Regular) -> list[Regular]:
        return [each for each in self._all.values() if regular.id in (each.id, each.merged_into)]
