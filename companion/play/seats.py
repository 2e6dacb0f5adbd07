"""Commands by which a device comes to a table, and takes a seat."""

import time
from collections.abc import Collection

from ..games.interface import Problem
from ..tables import seating
from ..tables.refusals import Forbidden, Missing
from . import codes
from .command import Actor, Announcement, Change, Command, Role
from .table import Table


class Join(Command):
    """A device that is already at the table gets in by any code that it has had."""

    role = Role.STRANGER

    code: str

    def apply(self, table: Table, actor: Actor) -> Change:
        info = table.info
        if table.role_of(actor.device) is not Role.STRANGER:
            return Change(info)
        if codes.as_code(self.code) != info.code or codes.is_asleep(table.store, info):
            raise Missing("join.old_code")
        if info.locked:
            raise Forbidden("table.locked")
        return Change(seating.admit(info, actor.device, time.time()))


class Wake(Command):
    """Someone at the table is about to be shown its code, so that had better be one that works."""

    role = Role.WATCHER

    def apply(self, table: Table, actor: Actor) -> Change:
        store, info = table.store, table.info
        return Change(codes.woken(store, info) if codes.is_asleep(store, info) else info)


class SitAs(Command):
    role = Role.WATCHER

    person: str
    is_someone_else: bool = False  # The device has passed to another person, so no name of its own is being corrected.
    ask_if_on: Collection[str] = ()  # The devices that are connected, until the sender has said that they are sure.

    def apply(self, table: Table, actor: Actor) -> Change:
        person, now = seating.known(table.info, self.person), time.time()
        if person == table.info.person_on(actor.device):
            return Change(table.info)
        theirs = seating.devices_of(table.info, person)
        if any(device in self.ask_if_on for device in theirs):
            raise Problem("seat.in_use", who=person)
        mistake = None if self.is_someone_else else seating.typed_on(table.info, actor.device)
        info = seating.sit(table.info, actor.device, person, now)
        # They typed a name, went back, and found themselves listed after all.
        if mistake and not seating.devices_of(info, mistake) and not table.has_played(mistake):
            info = seating.remove_person(info, mistake)
        # Anyone with the code can tap any name, so the table is told.
        if theirs:
            return Change(seating.with_alert(info, "notice.took_seat", person, actor.device, now))
        return Change(info, announcement=Announcement("notice.sat_down", {"who": person}))


class SitByName(Command):
    role = Role.WATCHER

    name: str
    is_someone_else: bool = False

    def apply(self, table: Table, actor: Actor) -> Change:
        info, holder = table.info, seating.named(table.info, self.name)
        if holder not in (None, info.person_on(actor.device)):
            raise Problem("name.is_that_you", who=holder)
        if not self.is_someone_else and (person := seating.typed_on(info, actor.device)):
            return Change(seating.rename(info, person, self.name))
        if holder is None:
            info = seating.add_person(info, self.name)
            info = seating.sit(info, actor.device, list(info.people)[-1], time.time(), named=True)
        return Change(info)
