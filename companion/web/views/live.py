"""Live views: the whole of a table as it is now, rendered once for all who share it."""

import itertools
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from ...play.table import Table


class Channel(NamedTuple):
    view: Literal["table", "board"]
    voice: str


class Live:
    """Hold the table's lock to call any of these."""

    def __init__(self, render: Callable[[Table, Channel, int], str], may_watch: Callable[[Table, str], bool]) -> None:
        self.may_watch = may_watch
        self._render = render
        # A page gets views from its stream and from its own posts, and keeps the one stamped later.
        self._stamps = itertools.count(time.time_ns() // 1000)

    def view(self, table: Table, channel: Channel, *, fresh: bool = False) -> str:
        if fresh or channel not in table.views:
            table.views[channel] = self._render(table, channel, next(self._stamps))
        return table.views[channel]
