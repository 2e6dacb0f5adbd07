"""Live views: the whole of a table as it is now, rendered once for all who share it."""

import itertools
import time
from collections.abc import Callable
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from ...tables.table import Table


class Channel(NamedTuple):
    view: Literal["table", "board"]
    voice: str


class Live:
    """Hold the table's lock to call any of these."""

    def __init__(self, render: Callable[[Table, Channel, int], str], may_watch: Callable[[Table, str], bool]) -> None:
        self.may_watch = may_watch
        self._render = render
        self._views: WeakKeyDictionary[Table, dict[Channel, str]] = WeakKeyDictionary()
        # A page gets views from its stream and from its own posts, and keeps the one stamped later.
        self._stamps = itertools.count(time.time_ns() // 1000)

    def view(self, table: Table, channel: Channel, *, fresh: bool = False) -> str:
        views = self._views.setdefault(table, {})
        if fresh or channel not in views:
            views[channel] = self._render(table, channel, next(self._stamps))
        return views[channel]

    def forget(self, table: Table) -> None:
        self._views.pop(table, None)
