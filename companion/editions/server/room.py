"""Who may take up how much of a server, so that a stranger cannot fill it. docs/limits.md states the same figures."""

import shutil
import threading
import time
from collections.abc import Callable
from operator import add

from ...groups import roster
from ...play.costs import Cost
from ...storage.database import StorageError
from ...storage.store import Store
from ...storage.usage import first_played
from ...tables import limits
from ...web.guards.rates import TooOften

DAY, MB = 24 * 3600, 10**6
A_DAY = Cost(tables=500, groups=50, people=5000, imported=100 * MB, logged=250 * MB)
A_DAY_ON_A_FULL_DISK = A_DAY._replace(logged=20 * MB)
# Anyone can log a move in a moment, so that alone does not open the room that is kept.
KNOWN_AFTER_DAYS = 7
STRANGERS_PERCENT = 80  # Of the limits on tables and on groups.
KEPT_FROM_STRANGERS = 200 * MB  # Of free disk.
KEPT_FOR_GAMES_IN_PLAY = 50 * MB
SMALL_DISK = 1000 * MB  # A smaller one keeps less, in proportion.


class Budgets:
    """What each key has spent today (UTC). It is held only in memory, so no address is ever stored."""

    def __init__(self, most: Cost) -> None:
        self.most = most
        self._lock = threading.Lock()
        self._day = 0.0
        self._spent: dict[str, Cost] = {}

    def spend(self, key: str, cost: Cost) -> bool:
        with self._lock:
            if (day := time.time() // DAY) != self._day:
                self._day, self._spent = day, {}
            total = Cost(*map(add, self._spent.get(key, Cost()), cost))
            if fits := all(amount <= most for amount, most in zip(total, self.most, strict=True)):
                self._spent[key] = total
            return fits


class Room:
    """Even a known device spends its address's budget, so no number of cookies gets an address more than two."""

    def __init__(self) -> None:
        self.everyones, self.players = Budgets(A_DAY), Budgets(A_DAY)
        self.on_a_full_disk = Budgets(A_DAY_ON_A_FULL_DISK)

    def take(self, store: Store, cost: Cost, network: str, device: str, has_card: Callable[[], bool]) -> None:
        """Raises a Problem if they may not have it. Who they are is looked up only when something is short."""

        def has_played(days_ago: int) -> bool:
            first = first_played(store, device)
            return (first is not None and first <= time.time() - days_ago * DAY) or has_card()

        is_new, disk = cost.tables or cost.groups, shutil.disk_usage(store.path.parent)

        def is_below(kept: int) -> bool:
            """Imports stop first. One is on the disk twice for a time, since it goes through the -wal file."""
            kept = int(kept * min(disk.total / SMALL_DISK, 1))
            return disk.free < (2 * (kept + cost.imported) if cost.imported else kept)

        if is_new and is_below(KEPT_FOR_GAMES_IN_PLAY):
            raise StorageError("room.disk")
        if device in store.owners:
            return
        if not (self.everyones.spend(network, cost) or (has_played(0) and self.players.spend(network, cost))):
            raise TooOften("room.today_logging" if cost.logged else "room.today")
        if is_new:
            if (is_below(KEPT_FROM_STRANGERS) or _is_crowded(store, cost)) and not has_played(KNOWN_AFTER_DAYS):
                raise StorageError("room.kept")
        elif is_below(KEPT_FROM_STRANGERS) and not self.on_a_full_disk.spend(network, cost):
            raise StorageError("room.disk_logging")


def _is_crowded(store: Store, cost: Cost) -> bool:
    return bool(
        (cost.tables and 100 * store.table_count() >= STRANGERS_PERCENT * limits.TABLES)
        or (cost.groups and 100 * store.groups.count() >= STRANGERS_PERCENT * roster.GROUPS)
    )
