"""Clearing away the tables and groups in which nothing was ever logged."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..storage import usage
from ..storage.database import StorageError
from ..tables.refusals import DamagedTable, Missing
from .all_tables import AllTables
from .command import Actor, Change, Command, Role
from .submit import submit
from .table import Table

UNUSED_DAYS = 7


class _DeleteIfUnused(Command):
    """Decided under the table's lock, so a first move cannot come in between."""

    role = Role.STRANGER

    since: float

    def apply(self, table: Table, actor: Actor) -> Change:
        info = table.info
        visits = (info.created, info.woken, *(device.since for device in info.devices.values()))
        is_idle = max(*visits, *(game.started for game in info.games)) < self.since and not table.connected
        return Change(info, deletes_table=is_idle and usage.is_unplayed(table.store, info.id))


def sweep(tables: AllTables, now: float, stop: threading.Event | None = None) -> None:
    """One short transaction each. A damaged table is left for its host to judge."""
    store, since, stop = tables.store, now - UNUSED_DAYS * 24 * 3600, stop or threading.Event()
    if usage.upgraded_at(store) > since:
        return
    for table_id in usage.unplayed_tables(store, since):
        if stop.is_set():
            return
        with suppress(DamagedTable, Missing):
            if table := tables.table(table_id):
                submit(table, Actor(""), _DeleteIfUnused(since))
    for group_id in usage.unused_groups(store, since):
        if stop.is_set():
            return
        usage.delete_group_if_unused(store, group_id)


@contextmanager
def kept_swept(tables: AllTables) -> Iterator[None]:
    """Now, and then each hour."""

    def keep_sweeping() -> None:
        while not stop.is_set():
            with suppress(StorageError):
                sweep(tables, time.time(), stop)
            stop.wait(3600)

    stop = threading.Event()
    (thread := threading.Thread(target=keep_sweeping, daemon=True)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
