"""Groups and their regulars."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable
from enum import IntEnum
from typing import NamedTuple, Protocol

from ..games.interface import Problem
from ..tables.faces import FACES
from ..tables.names import name_key, new_name
from ..tables.refusals import Missing

GROUPS = 1000
REGULARS_IN_A_GROUP = 100_000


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


class Register(Protocol):
    """Where one group's regulars are stored. Each list is in the order that they came, with those who have gone."""

    def everyone(self) -> list[Regular]: ...

    def with_ids(self, ids: Collection[str]) -> list[Regular]: ...

    def with_name_key(self, key: str) -> list[Regular]: ...

    def faces(self) -> Counter[int]:
        """How many of those who are present have each."""


class Roster:
    """One group's regulars, read as they are asked for. What is done to it is noted in `changes`, to be stored."""

    def __init__(self, group_id: str, register: Register) -> None:
        self.group_id = group_id
        self.changes: dict[str, Regular | None] = {}  # By id. None for someone who is to be forgotten.
        self._register = register
        self._read: dict[str, Regular | None] = {}

    def _changed(self, stored: Iterable[Regular]) -> list[Regular]:
        """These as they now are, and everyone else who has been changed."""
        return list(filter(None, ({regular.id: regular for regular in stored} | self.changes).values()))

    def _read_ahead(self, ids: Iterable[str | None]) -> None:
        if unread := {each for each in ids if each and each not in self._read}:
            self._read |= dict.fromkeys(unread) | {each.id: each for each in self._register.with_ids(unread)}

    def _with_id(self, regular_id: str | None) -> Regular | None:
        self._read_ahead([regular_id])
        return self.changes.get(regular_id, self._read[regular_id]) if regular_id else None

    @property
    def present(self) -> list[Regular]:
        """In the order that they came. It reads them all."""
        return [regular for regular in self._changed(self._register.everyone()) if not regular.gone]

    def get(self, regular_id: str | None) -> Regular | None:
        """Whoever this id means now, after any merge."""
        regular = self._with_id(regular_id)
        return self._with_id(regular.merged_into) if regular and regular.merged_into else regular

    def by_id(self, ids: Iterable[str | None]) -> dict[str, Regular]:
        """Whom each of these ids means now, unless they have been removed."""
        self._read_ahead(ids := list(ids))
        return {each: regular for each in ids if each and (regular := self.get(each)) and not regular.gone}

    def among(self, ids: Iterable[str | None]) -> list[Regular]:
        """The same people, once each."""
        return list(dict.fromkeys(self.by_id(ids).values()))

    def known(self, regular_id: str) -> Regular:
        if not (found := self.among([regular_id])):
            raise Missing("group.no_such_person")
        return found[0]

    def _ever_named(self, typed: str) -> list[Regular]:
        key = name_key(typed)
        return [each for each in self._changed(self._register.with_name_key(key)) if name_key(each.name) == key]

    def named(self, typed: str) -> Regular | None:
        """Whoever has this name now."""
        return next((regular for regular in self._ever_named(typed) if not regular.gone), None)

    def meant_by(self, typed: str) -> Regular | None:
        """Whoever has this name, or else whoever it was merged into."""
        if regular := self.named(typed):
            return regular
        merged = (each.id for each in reversed(self._ever_named(typed)) if each.merged_into)
        return next(iter(self.among(merged)), None)

    def faces(self) -> Counter[int]:
        """How many of those who are present have each."""
        before, now = self._register.with_ids(self.changes), self._changed([])
        lost, gained = (Counter(each.face for each in regulars if not each.gone) for regulars in (before, now))
        return self._register.faces() - lost + gained

    def rarest_faces(self) -> list[int]:
        return sorted(range(FACES), key=self.faces().__getitem__)

    def keep(self, changed: Regular) -> Regular:
        if changed != self._with_id(changed.id):
            self.changes[changed.id] = changed
        return changed

    def add(self, name: str, face: int, new_at: str | None = None) -> Regular:
        if self.faces().total() >= REGULARS_IN_A_GROUP:
            raise Problem("group.full", n=REGULARS_IN_A_GROUP)
        return self.keep(Regular(secrets.token_hex(6), name, face, new_at))

    def new_names(self, typed: Iterable[str]) -> list[str]:
        """Those that are not yet a regular's, checked against all that are."""
        names = [regular.name for regular in self.present]
        known = len(names)
        for name in typed:
            if self.meant_by(name) is None:
                names.append(new_name(name, names))
        return names[known:]

    def new_name_for(self, regular_id: str, typed: str) -> str:
        regular = self.known(regular_id)
        return new_name(typed, (other.name for other in self.present if other.id != regular.id))

    def settle(self, regular_id: str) -> None:
        """They are no longer a newcomer, whom the table that added them may correct or remove."""
        if regular := self._with_id(regular_id):
            self.keep(regular._replace(new_at=None))

    def forget(self, newcomer: Regular) -> None:
        self.changes[newcomer.id] = None

    def rename(self, regular: Regular, name: str) -> Regular:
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
        return [each for each in self._changed(self._register.everyone()) if regular.id in (each.id, each.merged_into)]
