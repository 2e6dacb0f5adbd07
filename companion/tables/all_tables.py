"""All the tables on one server."""

import secrets
import threading
import time
import unicodedata
from collections import deque
from collections.abc import Callable
from weakref import WeakValueDictionary

from ..games import GAMES
from ..games.interface import Problem
from . import limits
from .info import Device, Plan, TableInfo
from .store import Store
from .table import Table

# No vowels, so no words, and nothing that is easily taken for something else.
CODE_LETTERS = "34679CDFGHJKMNPRTVWX"
CODE_LENGTH = 6
KEPT_IN_MEMORY = 32


class AllTables:
    """A table stays in memory while a request or a stream holds it, or it is among the last few opened."""

    def __init__(self, store: Store, on_change: Callable[[Table], None]) -> None:
        self.store = store
        self.owners = store.owners()
        self._on_change = on_change
        self._lock = threading.Lock()
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: deque[Table] = deque(maxlen=KEPT_IN_MEMORY)

    def table(self, table_id: str) -> Table | None:
        if table := self._open.get(table_id):
            return table
        with self._lock:
            if (table := self._open.get(table_id)) is None and (info := self.store.table(table_id)):
                table = self._open[table_id] = Table(self.store, info, self._on_change)
                self._recent.append(table)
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
        self._on_change(table)

    def make_owner(self, device: str) -> None:
        self.store.add_owner(device)
        self.owners.add(device)

    def tables_for(self, device: str) -> list[TableInfo]:
        """Those that the device may see, the last one played first."""
        infos = self.store.tables(None if device in self.owners else device)
        return sorted(infos, key=lambda info: info.games[-1].started if info.games else info.created, reverse=True)
