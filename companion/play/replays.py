"""Keeping the logs in memory within bounds, however many tables are open and however long their games."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..tables.refusals import Busy

if TYPE_CHECKING:
    from .table import Table

LONG_GAME = 2000  # Entries. Replaying more takes a time that others could feel.
LONG_GAMES_WAITING = 4
MOVES_AT_OPEN_TABLES = 200_000  # As `Table.moves_in_memory` counts them.
MOVES_BETWEEN_COUNTS = 1000


class Replays:
    def __init__(self, open_tables: Callable[[], list["Table"]]) -> None:
        self._open_tables = open_tables
        self._places = threading.Semaphore(LONG_GAMES_WAITING)
        self._turn = threading.Lock()
        self._uncounted = 0

    @contextmanager
    def turn(self, table: "Table", entries: int) -> Iterator[None]:
        """Long games are replayed one at a time."""
        if entries < LONG_GAME:
            self.make_room(table, entries)
            yield
            return
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            with self._turn:
                self.make_room(table, entries)
                yield
        finally:
            self._places.release()

    def make_room(self, table: "Table", entries: int) -> None:
        """For this many more at `table`. The largest of the others let go of their logs, until next asked for them."""
        self._uncounted += entries
        if self._uncounted < MOVES_BETWEEN_COUNTS:
            return
        self._uncounted = 0
        sizes = {other: other.moves_in_memory for other in self._open_tables()}
        excess = sum(sizes.values()) + 2 * entries - MOVES_AT_OPEN_TABLES
        for other in sorted(sizes, key=sizes.__getitem__, reverse=True):
            if excess > 0 and other is not table and other.lock.acquire(blocking=False):
                other.logs = {}
                other.lock.release()
                excess -= sizes[other]
