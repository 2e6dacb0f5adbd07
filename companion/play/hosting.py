"""Commands that only a table's host may give."""

from msgspec.structs import replace

from ..groups.roster import Access, new_group
from ..tables import lobby, seating
from ..tables.refusals import Outdated
from .codes import new_code
from .command import Actor, Announcement, Change, Command, Role
from .groups import group_for
from .table import Table


class Hosting(Command):
    role = Role.HOST


class Lock(Hosting):
    locked: bool

    def apply(self, table: Table, actor: Actor) -> Change:
        return Change(replace(table.info, locked=self.locked))


class ChooseAddress(Hosting):
    address: str

    def apply(self, table: Table, actor: Actor) -> Change:
        return Change(replace(table.info, address=self.address))


class RemoveDevice(Hosting):
    device: str
    person: str | None  # Whom the host saw on it: "" for an onlooker, who may have sat down since.

    def apply(self, table: Table, actor: Actor) -> Change:
        info = table.info
        if self.device not in info.devices or self.device == actor.device:
            return Change(info)
        if self.person not in (None, info.person_on(self.device) or ""):
            raise Outdated("outdated.device")
        info = seating.remove_device(info, self.device, new_code(table.store))
        return Change(info, announcement=Announcement("notice.removed", {}))


class CountGame(Hosting):
    """Leave a game out of the standings, or put it back."""

    number: int
    counted: bool

    def apply(self, table: Table, actor: Actor) -> Change:
        return Change(table.info.with_counted(table.game(self.number), self.counted))


class DeleteGame(Hosting):
    number: int

    def apply(self, table: Table, actor: Actor) -> Change:
        return Change(lobby.without_game(table.info, self.number) if table.info.game(self.number) else table.info)


class DeleteTable(Hosting):
    def apply(self, table: Table, actor: Actor) -> Change:
        return Change(table.info, deletes_table=True)


class KeepAsGroup(Hosting):
    """A one-off table joins `group`, or becomes a new one called `title`, with the games that it has played."""

    group: str = ""
    title: str = ""

    def apply(self, table: Table, actor: Actor) -> Change:
        store = table.store
        if store.groups.exists(table.info.group):
            return Change(table.info)
        if self.group:
            return Change(replace(table.info, group=group_for(store, actor.device, self.group, Access.KEEPER).id))
        group = new_group(self.title, store.groups.count())
        return Change(replace(table.info, group=group.id), new_group=group)
