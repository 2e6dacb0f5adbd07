"""All the tables on one server."""

import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from ..storage.store import Store
from ..tables.refusals import Forbidden, Missing
from .codes import as_code
from .replays import Replays
from .table import Table

TABLES_IN_MEMORY = 32
MOVES_IN_MEMORY = 100_000  # As `Table.moves_in_memory` counts them. Each is about a kilobyte.


class AllTables:
    """A table stays in memory while a request or a stream holds it, or it was used lately and there is room."""

    def __init__(self, store: Store, tell_listeners: Callable[[Table], None] = lambda table: None) -> None:
        self.store = store
        self._tell_listeners = tell_listeners
        self._lock = threading.Lock()
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: dict[str, Table] = {}  # The last used comes last.
        self._replays = Replays(self._open_tables)

    def _open_tables(self) -> list[Table]:
        with self._lock:
            return list(self._open.values())

    def table(self, table_id: str) -> Table | None:
        with self._lock:
            if (table := self._open.get(table_id)) is None and (info := self.store.table(table_id)):
                table = self._open[table_id] = Table(self.store, info, self._changed, self._replays)
            return self._keep(table) if table and not table.deleted else None

    def _keep(self, table: Table) -> Table:
        self._recent.pop(table.info.id, None)
        while self._recent and (
            len(self._recent) >= TABLES_IN_MEMORY
            or sum(other.moves_in_memory for other in self._recent.values()) > MOVES_IN_MEMORY
        ):
            del self._recent[next(iter(self._recent))]
        self._recent[table.info.id] = table
        return table

    def _changed(self, table: Table) -> None:
        if table.deleted:
            with self._lock:
                self._recent.pop(table.info.id, None)
        self._tell_listeners(table)
        self._replays.make_room(table, 1)

    def table_with_code(self, typed: str) -> Table | None:
        table_id = self.store.table_with_code(as_code(typed))
        return self.table(table_id) if table_id else None

    def make_owner(self, device: str) -> None:
        self.store.add_owner(device)

    def hosts_damaged(self, table_id: str, device: str) -> bool:
        """A damaged table cannot be opened, or take a command, so its host is known by having come first."""
        return device in self.store.owners or [device] == self.store.devices_at(table_id)[:1]

    def require_host_of_damaged(self, table_id: str, device: str) -> None:
        if not self.hosts_damaged(table_id, device):
            has_joined = device in self.store.devices_at(table_id)
            raise Forbidden("guard.host_only") if has_joined else Missing("guard.no_table")

    def delete_damaged(self, table_id: str, device: str) -> None:
        self.require_host_of_damaged(table_id, device)
        self.store.delete_table(table_id)
