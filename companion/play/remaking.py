"""Sending a new table's form again, after going Back. It is one table, whether or not the answers have changed."""

import time
from hashlib import sha256

from ..storage.store import Store
from ..tables.info import TableInfo
from .all_tables import AllTables
from .command import Actor
from .hosting import DeleteTable
from .new_tables import Making, NewGroup, NewNight, NewTable, make_table
from .submit import submit


def make_or_remake(tables: AllTables, actor: Actor, command: Making, form: str) -> TableInfo:
    """`form` is the form's id. Other answers replace the table that it made, unless anything has happened there."""
    store, began = tables.store, time.time()
    if not form:
        return make_table(store, actor, command)
    # The same people cannot be at two tables, so for them a fresh form makes no second one either.
    answers, from_form = _key(actor.device, command, _names_people(command) or form), _key(actor.device, form)
    while (started := store.sound_table(store.table_changed_by(answers))) and started.games_started:
        answers = _key(answers, started.id)  # Once play has begun there, the same answers mean another table.
    earlier = store.sound_table(store.table_changed_by(from_form))
    made = make_table(store, actor._replace(post=answers), command)
    store.note_post(from_form, made.id)
    if made.created >= began:
        store.note_post(_key(store.table(made.id)), made.id)
    if earlier and _replaces(made, earlier) and (table := tables.table(earlier.id)):
        with table.lock:
            if store.table_changed_by(_key(store.table(earlier.id))):  # It is still just as it was made.
                _take_back_people(store, earlier, made, command)
                submit(table, Actor(actor.device), DeleteTable())
    return made


def _key(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:24]


def _names_people(command: Making) -> bool:
    return isinstance(command, NewGroup | NewNight) or (isinstance(command, NewTable) and bool(command.name.strip()))


def _replaces(made: TableInfo, earlier: TableInfo) -> bool:
    """A group's table for quite other people is the night's second."""
    members = [{person.member for person in info.people.values()} - {None} for info in (made, earlier)]
    is_second = made.group == earlier.group and all(members) and members[0].isdisjoint(members[1])
    return made.id != earlier.id and not is_second


def _take_back_people(store: Store, earlier: TableInfo, made: TableInfo, command: Making) -> None:
    """Those whom the earlier table brought into a group, and the group too if it has nothing else."""
    if earlier.group is None:
        return
    with store.transaction():
        roster = store.groups.roster(earlier.group)
        newcomers = [regular for regular in roster.present if regular.new_at == earlier.id]
        is_all = newcomers == roster.present and store.groups.newest_table(earlier.group) == earlier.id
        if is_all and isinstance(command, NewGroup):
            store.groups.delete(earlier.group)
            return
        for regular in newcomers:
            roster.forget(regular)
        store.groups.save_roster(roster)
