"""The one way to change a table: permission, repeat, staleness, the rules, one transaction, and the listeners."""

import time

from msgspec import UNSET
from msgspec.structs import replace

from ..games import GAMES
from ..storage.packed_rows import Pack, packed
from ..storage.store import Store
from ..storage.stored_log import Row, to_row
from ..tables.info import TableInfo
from ..tables.seating import without_read_alerts
from . import codes, league
from .command import Actor, Announcement, Change, Command
from .costs import cost_of
from .table import Table


def submit(table: Table, actor: Actor, command: Command) -> Change | None:
    """The change that was made, or None for a quiet success. A refusal is a Problem, and changes nothing."""
    with table.lock:
        table.require(actor.device, command.role)
        if table.store.table_changed_by(actor.post) == table.info.id:
            return None
        if missed := table.missed_by(actor, *command.depends_on):
            if command.is_done(table, actor):
                return None
            raise command.refusal(table, actor, missed)
        change = command.apply(table, actor)
        if change.is_nothing_new(table.info):
            return None

        change = _without_old_news(table, actor, change)
        if codes.is_asleep(table.store, table.info) and change.info.woken == table.info.woken:
            change = change._replace(info=codes.woken(table.store, change.info))
        rows = rows_for(change, table.log.version) if change.entries else []
        info = commit(table.store, table.info, change, rows, actor)
        if info.games and info.games[-1].is_copy and not change.info.games[-1].is_copy:
            change = change._replace(announcement=Announcement("league.counted_already", {}))
        # Memory changes only now, so nothing is ever shown that is not stored.
        _remember(table, change._replace(info=info))
        if not change.is_private:
            table.views.clear()
            table.tell_listeners(table)
        return change


def _without_old_news(table: Table, actor: Actor, change: Change) -> Change:
    """An announcement or a dispute lasts until play moves on."""
    before, info = table.info, change.info
    if change.entries or (info.games_started, info.plan) != (before.games_started, before.plan):
        info = without_read_alerts(info, actor.device, time.time())
        return change._replace(info=replace(info, dispute_word=None), dispute=None)
    # An announcement may name who goes first, or someone who has gone.
    is_outdated = (info.plan and info.first != before.first) or before.people.keys() - info.people.keys()
    return change if is_outdated or change.announcement else change._replace(announcement=table.announcement)


def rows_for(change: Change, version: int) -> list[Row | Pack]:
    """Its entries, to follow this many. They are encoded before the transaction, which other tables wait for."""
    game = GAMES[change.info.game_id]
    rows = (to_row(game, n, entry) for n, entry in enumerate(change.entries, version + 1))
    # Packs come first in a log.
    return list(rows) if version else packed(rows)


def commit(store: Store, before: TableInfo | None, change: Change, rows: list[Row | Pack], actor: Actor) -> TableInfo:
    """Gives the table as it was stored, with whatever its group added. `before` is None for a new table."""
    info = change.info
    if any(cost := cost_of(before, info, rows, makes_group=bool(change.new_group))) and not info.is_sample:
        actor.take_room(cost)
    identities = league.identities(store, before, info, rows)
    with store.transaction():
        if before is None and (made := made_by(store, actor)):
            return made
        if change.deletes_table:
            store.delete_table(info.id)
            return info
        if change.new_group:
            store.groups.add(change.new_group, keeper=actor.device)
        if before is None or not Change(info).is_nothing_new(before):
            info = league.with_regulars(store, before, info)
            store.save(info, rows)
            info = league.keep_in_step(store, before, info, identities)
            for game in before.games if before else ():
                if not info.game(game.number):
                    store.delete_log(info.id, game.number)
        else:
            store.append(info, rows)
        store.note_post(actor.post, info.id)
    return info


def made_by(store: Store, actor: Actor) -> TableInfo | None:
    """The table that this very post has made already."""
    return store.sound_table(store.table_changed_by(actor.post))


def _remember(table: Table, change: Change) -> None:
    for entry in change.entries:
        table.log.append(entry)
    table.logs = {number: log for number, log in table.logs.items() if change.info.game(number)}
    table.info, table.announcement, table.deleted = change.info, change.announcement, change.deletes_table
    if change.dispute is not UNSET:
        table.dispute = change.dispute
