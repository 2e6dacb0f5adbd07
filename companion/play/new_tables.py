"""Commands that make a table: a one-off, a new group's first, a group's next, or one from a record."""

import secrets
import time
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..games import GAMES
from ..games.interface import Problem
from ..groups.new_night import seated
from ..groups.roster import Access, new_group
from ..records.importing import imported
from ..records.record import Record
from ..storage.store import Store
from ..tables import limits, name_lists, seating
from ..tables.info import Device, Plan, TableInfo
from .codes import new_code
from .command import Actor, Change
from .groups import group_for, just_made_elsewhere, last_table_of
from .submit import commit, made_by, rows_for


class Making(Struct):
    def make(self, store: Store, actor: Actor) -> Change:
        """The new table, or else a Problem. This changes nothing."""
        raise NotImplementedError


class NewTable(Making):
    game: str
    name: str = ""  # Of whoever is making it. If they typed several, theirs is the first.

    def make(self, store: Store, actor: Actor) -> Change:
        empty = _empty_table(store, actor, self.game)
        if not self.name.strip():
            return Change(empty)
        info = name_lists.add_people(empty, self.name.strip())
        return Change(seating.sit(info, actor.device, next(iter(info.people)), info.created))


class NewTableFor(NewTable):
    count: int = 0  # Those who were not named are animals.

    def make(self, store: Store, actor: Actor) -> Change:
        info = super().make(store, actor).info
        return Change(seating.set_headcount(info, max(self.count, len(info.playing))) if self.count else info)


class NewGroup(NewTable):
    title: str = ""
    others: str = ""

    def make(self, store: Store, actor: Actor) -> Change:
        info = name_lists.add_newcomers(super().make(store, actor).info, self.others)
        group = new_group(self.title, store.groups.count())
        return Change(replace(info, group=group.id), new_group=group)


class NewNight(Making):
    game: str
    group: str
    came: Sequence[str] = ()  # Regulars' ids, in seat order.
    newcomers: str = ""
    rival: str | None = None  # The table that the sender was shown another phone had just made: "" if none.

    def make(self, store: Store, actor: Actor) -> Change:
        group = group_for(store, actor.device, self.group, Access.REGULAR)
        if (rival := just_made_elsewhere(store, group.id, actor.device)) and self.rival not in (None, rival):
            raise Problem("group.not_made")
        roster = store.groups.roster(group.id)
        me = roster.get(store.groups.regular_on(group.id, actor.device))
        last = last_table_of(store, group.id, actor.device)
        info = seated(_empty_table(store, actor, self.game), roster.among(self.came), me, last)
        return Change(replace(name_lists.add_newcomers(info, self.newcomers), group=group.id))


class Import(Making):
    """The game counts only if it is imported into a group."""

    record: Record
    group: str = ""

    def make(self, store: Store, actor: Actor) -> Change:
        group = group_for(store, actor.device, self.group, Access.KEEPER).id if self.group else None
        return Change(*imported(replace(_empty_table(store, actor, self.record.game.id), group=group), self.record))


def make_table(store: Store, actor: Actor, command: Making) -> TableInfo:
    """Sent twice, it makes one. Nothing is locked while it is filled in, so other tables play on during an import."""
    store.forget_old_posts()
    if made := made_by(store, actor):
        return made
    change = command.make(store, actor)
    return commit(store, None, change, rows_for(change, 0), actor)


def _empty_table(store: Store, actor: Actor, game_id: str) -> TableInfo:
    if game_id not in GAMES:
        raise Problem("record.unknown_game", game=game_id[:40])
    if store.table_count() >= limits.TABLES:
        raise Problem("limit.tables", n=limits.TABLES)
    host = Device(now := time.time(), host=True)
    return TableInfo(secrets.token_hex(6), new_code(store), now, Plan(game_id), devices={actor.device: host})
