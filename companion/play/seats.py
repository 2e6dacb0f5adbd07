"""Commands by which a device comes to a table, and takes a seat."""

import time
from collections.abc import Collection

from ..games.interface import Player, Problem
from ..groups.enrolling import as_guest
from ..tables import seating
from ..tables.info import TableInfo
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
        person = seating.known(table.info, self.person)
        if person == table.info.person_on(actor.device):
            return Change(table.info)
        theirs = seating.devices_of(table.info, person)
        if any(device in self.ask_if_on for device in theirs):
            raise Problem("seat.in_use", who=person)
        info = _moved(table, actor.device, person, self.is_someone_else)
        # Anyone with the code can tap any name, so the table is told.
        if theirs:
            return Change(seating.with_alert(info, "notice.took_seat", person, actor.device, time.time()))
        return Change(info, announcement=Announcement("notice.sat_down", {"who": person}))


class SitAsAnimal(Command):
    role = Role.WATCHER

    person: str
    name: str = ""
    is_someone_else: bool = False

    def apply(self, table: Table, actor: Actor) -> Change:
        info, person = table.info, seating.known(table.info, self.person)
        if person != info.person_on(actor.device):
            if person not in seating.free_animals(info, actor.device):
                raise Problem("seat.animal_taken")
            info = _moved(table, actor.device, person, self.is_someone_else)
        if self.name.strip():
            _refuse_namesake(info, self.name, actor.device)
            info = seating.rename(info, person, self.name)
        told = Announcement("notice.sat_down", {"who": person})
        return Change(info, announcement=told if info != table.info else None)


class SitByName(Command):
    role = Role.WATCHER

    name: str
    is_someone_else: bool = False
    is_new: bool = False  # They have said that they are none of the animals.

    def apply(self, table: Table, actor: Actor) -> Change:
        info, device = table.info, actor.device
        _refuse_namesake(info, self.name, device)
        if not self.is_someone_else and (person := seating.typed_on(info, device)):
            return Change(seating.rename(info, person, self.name))
        if seating.named(info, self.name):
            return Change(info)
        if seating.is_choice_of_animals(info, device) and not self.is_new:
            raise Problem("seat.which_animal")
        if spare := seating.spare_animals(info, device):
            return Change(seating.rename(seating.sit(info, device, spare[0], time.time()), spare[0], self.name))
        info = seating.add_person(info, self.name)
        return Change(seating.sit(info, device, list(info.people)[-1], time.time(), named=True))


class SitAsGuest(Command):
    """In one step, so that their name never reaches the group."""

    role = Role.WATCHER

    sitting: Command

    def apply(self, table: Table, actor: Actor) -> Change:
        change = self.sitting.apply(table, actor)
        person = change.info.person_on(actor.device)
        return change._replace(info=as_guest(change.info, person, True)) if person else change


def _refuse_namesake(info: TableInfo, typed: str, device: str) -> None:
    if (holder := seating.named(info, typed)) not in (None, info.person_on(device)):
        raise Problem("name.is_that_you", who=holder)


def _moved(table: Table, device: str, person: Player, is_someone_else: bool) -> TableInfo:
    """If they typed a name, went back, and found themselves listed after all, what they typed goes."""
    mistake = None if is_someone_else else seating.typed_on(table.info, device)
    info = seating.sit(table.info, device, person, time.time())
    if not mistake or seating.devices_of(info, mistake):
        return info
    if table.info.devices[device].took_animal:
        return seating.unname(info, mistake)
    return info if table.has_played(mistake) else seating.remove_person(info, mistake)
