"""Commands that change a group, which only its keeper may give, and who may see one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct

from ..games.interface import Problem
from ..groups.enrolling import seat_of, seats_of
from ..groups.roster import Access, Group, Regular, Roster, group_name
from ..storage.store import Store
from ..tables import seating
from ..tables.info import TableInfo
from ..tables.name_lists import names_in
from ..tables.refusals import DamagedTable, Forbidden, Missing
from .all_tables import AllTables
from .codes import new_code
from .command import Actor, Change, Command, Role
from .costs import Cost
from .submit import submit
from .table import Table

JUST_MADE_SECONDS = 600
# A new name reaches the tables that have played this lately. Older ones keep the names that they were played under.
RENAMED_AT_TABLES_FOR = 24 * 3600


def groups_for(store: Store, device: str, group_id: str | None = None) -> list[Group]:
    """All that the device may see, or just this one if it may. The last one played is first."""
    return store.groups.seen_by(device, group_id, is_owner=device in store.owners)


def group_for(store: Store, device: str, group_id: str, least: Access) -> Group:
    for group in groups_for(store, device, group_id):
        if group.access < least:
            raise Forbidden("group.keeper_only")
        return group
    raise Missing("group.missing")


def last_table_of(store: Store, group_id: str, device: str) -> TableInfo | None:
    return store.sound_table(store.groups.last_table(group_id, device))


def just_made_elsewhere(store: Store, group_id: str, device: str) -> str | None:
    """A table that another phone has only just made for the group: most likely for the same night."""
    info = store.sound_table(store.groups.newest_table(group_id))
    if info is None or time.time() - info.created > JUST_MADE_SECONDS or info.is_hosted_on(device):
        return None
    return info.id


class GroupCommand(Struct):
    """Each does no harm when it is sent twice."""

    def apply(self, tables: AllTables, group_id: str, actor: Actor) -> None:
        raise NotImplementedError


def change_group(tables: AllTables, group_id: str, actor: Actor, command: GroupCommand) -> None:
    command.apply(tables, group_for(tables.store, actor.device, group_id, Access.KEEPER).id, actor)


@contextmanager
def _editing(store: Store, group_id: str) -> Iterator[Roster]:
    with store.transaction():
        yield (roster := store.groups.roster(group_id))
        store.groups.save_roster(roster)


def _rename_at_tables(tables: AllTables, actor: Actor, roster: Roster, regular: Regular) -> None:
    for table_id in tables.store.groups.tables_since(roster.group_id, time.time() - RENAMED_AT_TABLES_FOR):
        # Where someone else has the name, or the table is damaged, the old one stays.
        with suppress(Problem):
            if table := tables.table(table_id):
                submit(table, Actor(actor.device), _FollowRename(roster.group_id, roster, regular))


class RenameGroup(GroupCommand):
    title: str

    def apply(self, tables: AllTables, group_id: str, actor: Actor) -> None:
        tables.store.groups.rename(group_id, group_name(self.title))


class DeleteGroup(GroupCommand):
    """Its tables stay, with their games."""

    def apply(self, tables: AllTables, group_id: str, actor: Actor) -> None:
        tables.store.groups.delete(group_id)


class AddRegulars(GroupCommand):
    typed: str

    def apply(self, tables: AllTables, group_id: str, actor: Actor) -> None:
        # Comparing names with everyone's is slow, so it comes before the transaction.
        names = tables.store.groups.roster(group_id).new_names(names_in(self.typed))
        actor.take_room(Cost(people=len(names)))
        with _editing(tables.store, group_id) as roster:
            for name in names:
                if roster.meant_by(name) is None:
                    roster.add(name, roster.rarest_faces()[0])


class RenameRegular(GroupCommand):
    regular: str
    name: str

    def apply(self, tables: AllTables, group_id: str, actor: Actor) -> None:
        name = tables.store.groups.roster(group_id).new_name_for(self.regular, self.name)
        with _editing(tables.store, group_id) as roster:
            renamed = roster.rename(roster.known(self.regular), name)
        _rename_at_tables(tables, actor, roster, renamed)


class MergeRegulars(GroupCommand):
    """From now on `double`'s games and phones are `into`'s."""

    double: str
    into: str

    def apply(self, tables: AllTables, group_id: str, actor: Actor) -> None:
        store = tables.store
        with _editing(store, group_id) as roster:
            double, into = roster.known(self.double), roster.known(self.into)
            if double != into:
                if store.league.have_met(double.id, into.id):
                    raise Problem("group.played_together", name=into.name)
                for info in filter(None, map(store.sound_table, store.groups.tables_in_play(group_id))):
                    if seat_of(roster, info, double) and seat_of(roster, info, into):
                        raise Problem("group.playing_together", name=into.name)
                store.league.move_placings(double.id, into.id)
                store.groups.move_sittings(double.id, into.id)
                roster.merge(double, into)
        _rename_at_tables(tables, actor, roster, into)


class RemoveRegular(GroupCommand):
    """Their name goes, and their phones become strangers to the group and all its tables. Others' results stay."""

    regular: str

    def apply(self, tables: AllTables, group_id: str, actor: Actor) -> None:
        store = tables.store
        # Not whoever they have since been merged into, whom the keeper was not asked about.
        if self.regular not in [regular.id for regular in store.groups.roster(group_id).among([self.regular])]:
            return
        phones = store.groups.devices_of(self.regular) - {actor.device}
        # The tables go first, so that if this is cut short they are still listed, and can be removed again.
        for phone in phones:
            for table_id in store.groups.tables_joined_by(group_id, phone):
                with suppress(DamagedTable, Missing):
                    if table := tables.table(table_id):
                        submit(table, Actor(actor.device), _ShutOut(group_id, phone))
        with _editing(store, group_id) as roster:
            store.groups.shut_out(group_id, self.regular, phones)
            if regular := roster.get(self.regular):
                roster.remove(regular)


class AsKeeper(Command):
    """Given to one of a group's tables by its keeper, who need not be at it."""

    role = Role.STRANGER

    group: str

    def changed(self, table: Table, actor: Actor) -> TableInfo:
        raise NotImplementedError

    def apply(self, table: Table, actor: Actor) -> Change:
        if table.info.group != group_for(table.store, actor.device, self.group, Access.KEEPER).id:
            raise Missing("guard.no_game")
        return Change(self.changed(table, actor))


class CountInLeague(AsKeeper):
    number: int
    counted: bool

    def changed(self, table: Table, actor: Actor) -> TableInfo:
        return table.info.with_counted(table.game(self.number), self.counted)


class _FollowRename(AsKeeper):
    roster: Roster
    regular: Regular

    def changed(self, table: Table, actor: Actor) -> TableInfo:
        info, seats = table.info, seats_of(self.roster, table.info, self.regular)
        # After a merge they may have two seats. One that has played is kept, and any that has not goes into it.
        if len(seats) > 1:
            seats.sort(key=lambda seat: (not table.has_played(seat), info.people[seat].member != self.regular.id))
        for spare in (seat for seat in seats[1:] if not table.has_played(seat)):
            for device in seating.devices_of(info, spare):
                info = seating.sit(info, device, seats[0], time.time())
            playing = {*info.playing, seats[0]} if spare in info.playing else info.playing
            info = seating.remove_person(seating.set_playing(info, playing), spare)
        return seating.rename(info, seats[0], self.regular.name) if seats else info


class _ShutOut(AsKeeper):
    """The code that the phone knew goes with it. If it was the host, the keeper takes over."""

    phone: str

    def changed(self, table: Table, actor: Actor) -> TableInfo:
        info = seating.remove_device(table.info, self.phone, new_code(table.store))
        return seating.make_host(info, actor.device) if table.info.is_hosted_on(self.phone) else info
