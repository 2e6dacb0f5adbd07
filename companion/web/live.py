"""Live updates: each open page is sent the whole current view, rendered once for all who share it."""

import asyncio
import itertools
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from ..games.interface import Problem
from ..tables.table import Table

STREAMS = 4000
STREAMS_AT_A_TABLE = 200
HAND_OVER_SECONDS = 0.01


class Channel(NamedTuple):
    view: Literal["table", "board"]
    lang: str


@dataclass(eq=False)
class Listener:
    """One stream. It holds only the latest view, so a slow phone skips ahead and costs no memory."""

    table: Table
    device: str
    channel: Channel
    view: str | None = None
    ended: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def wake(self, view: str | None) -> None:
        """With a view to send, or None to end the stream. Called on the event loop."""
        self.view = view
        self.ended |= view is None
        self.woken.set()


class TooManyStreams(Problem):
    pass


class Live:
    """`view`, `listen` and `publish` are called with the table's lock held, on a worker thread."""

    def __init__(self, render: Callable[[Table, Channel, int], str], may_watch: Callable[[Table, str], bool]) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._render = render
        self._may_watch = may_watch
        self._lock = threading.Lock()
        self._listeners: dict[Table, tuple[Listener, ...]] = {}
        self._views: WeakKeyDictionary[Table, dict[Channel, str]] = WeakKeyDictionary()
        # A page gets views from its stream and from its own posts, and keeps the one stamped later.
        self._stamps = itertools.count(time.time_ns() // 1000)
        self._closed = False

    def view(self, table: Table, channel: Channel, *, fresh: bool = False) -> str:
        views = self._views.setdefault(table, {})
        if fresh or channel not in views:
            views[channel] = self._render(table, channel, next(self._stamps))
        return views[channel]

    def listen(self, table: Table, device: str, channel: Channel) -> Listener:
        listener = Listener(table, device, channel, self.view(table, channel))
        with self._lock:
            others = self._listeners.get(table, ())
            if len(others) >= STREAMS_AT_A_TABLE or sum(map(len, self._listeners.values())) >= STREAMS:
                raise TooManyStreams("limit.streams")
            self._listeners[table] = (*others, listener)
            listener.ended = self._closed
        return listener

    def forget(self, listener: Listener) -> None:
        with self._lock:
            if others := tuple(other for other in self._listeners[listener.table] if other is not listener):
                self._listeners[listener.table] = others
            else:
                del self._listeners[listener.table]

    def publish(self, table: Table) -> None:
        self._views.pop(table, None)
        views = [
            (listener, self.view(table, listener.channel) if self._may_watch(table, listener.device) else None)
            for listener in self._listeners.get(table, ())
        ]
        if not (views and (loop := self.loop)) or loop.is_closed():
            return
        sent = threading.Event()

        def hand_over() -> None:
            for listener, view in views:
                listener.wake(view)
            loop.call_soon(sent.set)

        loop.call_soon_threadsafe(hand_over)
        # Stand aside while the streams are written, or this thread would take the GIL back between each two.
        sent.wait(HAND_OVER_SECONDS)

    def close(self) -> None:
        """End every stream, or the server would wait for them for ever. Called on the event loop."""
        with self._lock:
            self._closed = True
            for listener in itertools.chain.from_iterable(self._listeners.values()):
                listener.wake(None)
