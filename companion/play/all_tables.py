"""All the tables on one server."""

import secrets
import threading
import time
import unicodedata
from collections.abc import Callable
from weakref import WeakValueDictionary

from ..games import GAMES
from ..games.interface import Problem
from ..storage.store import Store
from ..tables import limits
from ..tables.info import Device, Plan, TableInfo
from .table import Table

# No vowels, so no words, and nothing that is easily taken for something else.
CODE_LETTERS = "34679CDFGHJKMNPRTVWX"
CODE_LENGTH = 6
TABLES_IN_MEMORY = 32
MOVES_IN_MEMORY = 100_000  # As `Table.moves_in_memory` counts them. Each is about a kilobyte.


class AllTables:
    """A table stays in memory while a request or a stream holds it, or it was used lately and there is room."""

    def __init__(self, store: Store, on_change: Callable[[Table], None]) -> None:
        self.store = store
        self.owners = store.owners()
        self._on_change = on_change
        self._lock = threading.Lock()
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: dict[str, Table] = {}  # The last used comes last.
        self._last_used = ""

    def table(self, table_id: str) -> Table | None:
        if (table := self._open.get(table_id)) and self._last_used == table_id:
            return table
        with self._lock:
            self._last_used = table_id
            if (table := self._open.get(table_id)) is None and (info := self.store.table(table_id)):
                table = self._open[table_id] = Table(self.store, info, self._on_change)
            return table and self._keep(table)

    def _keep(self, table: Table) -> Table:
        self._recent.pop(table.info.id, None)
        while self._recent and (
            len(self._recent) >= TABLES_IN_MEMORY
            or sum(other.moves_in_memory for other in self._recent.values()) > MOVES_IN_MEMORY
        ):
            del self._recent[next(iter(self._recent))]
        if not table.deleted:
            self._recent[table.info.id] = table
        return table

    def table_with_code(self, typed: str) -> Table | None:
        code = "".join(char for char in unicodedata.normalize("NFKC", typed).upper() if char.isalnum())
        table_id = self.store.table_with_code(code)
        return self.table(table_id) if table_id else None

    def new_code(self) -> str:
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            if self.store.table_with_code(code) is None:
                return code

    def new_table(self, host: str, game_id: str) -> TableInfo:
        """An empty table, not yet stored."""
        if game_id not in GAMES:
            raise Problem("record.unknown_game", game=game_id[:40])
        if self.store.table_count() >= limits.TABLES:
            raise Problem("limit.tables", n=limits.TABLES)
        now = time.time()
        return TableInfo(
            secrets.token_hex(6), self.new_code(), now, Plan(game_id), devices={host: Device(now, host=True)}
        )

    def delete(self, table: Table) -> None:
        self.store.delete_table(table.info.id)
        table.deleted = True
        with self._lock:
            self._recent.pop(table.info.id, None)
        self._on_change(table)

    def make_owner(self, device: str) -> None:
        self.store.add_owner(device)
        self.owners.add(device)

    def tables_for(self, device: str) -> list[TableInfo]:
        """Those that the device may see, the last one played first."""
        infos = self.store.tables(None if device in self.owners else device)
        return sorted(infos, key=lambda info: info.games[-1].started if info.games else info.created, reverse=True)
