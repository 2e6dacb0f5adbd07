"""Sample tables, for a visitor to try. Each has its own store in memory, so it takes no real table's room."""

import secrets
import threading
import time
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..games.interface import Move, Player
from ..storage.store import Store
from ..tables import limits, lobby, seating
from ..tables.info import SAMPLE_PREFIX, Device, Plan, TableInfo
from .command import Actor
from .moves import Play
from .replays import Replays
from .submit import submit
from .table import Table


class Sample(NamedTuple):
    """A game in mid-play. Its players are p1, p2… and p1 went first."""

    players: int
    so_far: Sequence[Move]  # A tap each.
    happened: Move  # What the visitor is asked to log.
    facts: Mapping[str, Player]  # For the phrase that tells of it.


class SampleTable(Table):
    posts = 0

    @property
    def is_used_up(self) -> bool:
        return max(self.posts, self.moves_in_memory) >= limits.TAPS_AT_A_SAMPLE


class Samples:
    """One for each device, until it is old or the room is needed."""

    def __init__(self, tell_listeners: Callable[[Table], None]) -> None:
        self._tell_listeners = tell_listeners
        self._lock = threading.Lock()
        self._by_device: dict[str, SampleTable] = {}  # The oldest comes first.

    def table(self, table_id: str, device: str) -> SampleTable | None:
        self._forget_old()
        table = self._by_device.get(device)
        return table if table and table.info.id == table_id else None

    def open(self, device: str, game_id: str, sample: Sample) -> SampleTable:
        table = self._deal(device, game_id, sample)
        with self._lock:
            earlier = self._by_device.pop(device, None)
            self._by_device[device] = table
        if earlier:
            self._end(earlier)
        self._forget_old()
        return table

    def _deal(self, device: str, game_id: str, sample: Sample) -> SampleTable:
        now = time.time()
        # It has no code and no host, so nobody can be let in.
        info = TableInfo(SAMPLE_PREFIX + secrets.token_hex(6), "", now, Plan(game_id), coached=True)
        info = lobby.start(seating.set_headcount(info, sample.players), now)
        info.devices[device] = Device(now, person=info.playing[0])
        store = Store(None)
        store.save(info)
        table = SampleTable(store, info, self._tell_listeners, Replays(list))
        weakref.finalize(table, store.close)
        for move in sample.so_far:
            submit(table, Actor(device), Play([move]))
        return table

    def _forget_old(self) -> None:
        with self._lock:
            too_many, stale = len(self._by_device) - limits.SAMPLES, time.time() - limits.SAMPLE_SECONDS
            tables = enumerate(list(self._by_device.items()))
            old = [self._by_device.pop(key) for n, (key, each) in tables if n < too_many or each.info.created < stale]
        for table in old:
            self._end(table)

    def _end(self, table: Table) -> None:
        """Its streams close, and let go of it."""
        with table.lock:
            table.deleted = True
            self._tell_listeners(table)
