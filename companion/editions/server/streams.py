"""The open event streams. Each is sent the whole current view whenever its table changes."""

import asyncio
import itertools
import sys
import threading
from dataclasses import dataclass

from ...play.table import Table
from ...web.guards.rates import TooOften
from ...web.views.live import Channel, Live

LISTENER = "kumakuku.listener"  # Where a view leaves one in the ASGI scope.
STREAMS = 5000
# The event loop there watches at most 512 sockets, and a phone holds one or two beside its stream.
STREAMS_ON_WINDOWS = 150
MOST_STREAMS = STREAMS_ON_WINDOWS if sys.platform == "win32" else STREAMS
STREAMS_AT_A_TABLE = 200
PINGS_A_SECOND = 400  # On the whole server. More would take the time that moves need.


@dataclass(eq=False)
class Listener:
    """One stream. It holds only the latest view, so a slow phone skips ahead and costs no memory."""

    table: Table
    device: str
    channel: Channel
    view: str | None = None
    ended: bool = False
    woken: asyncio.Future[None] | None = None  # What its task is waiting on.

    def wake(self, view: str | None) -> None:
        """With a view to send, or None to end the stream. Called on the event loop."""
        self.view = view
        self.ended |= view is None
        self.nudge()

    def nudge(self) -> None:
        if self.woken and not self.woken.done():
            self.woken.set_result(None)


class Streams:
    """`listen` and `publish` are called with the table's lock held, on a worker thread."""

    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()
        self._listeners: dict[Table, tuple[Listener, ...]] = {}
        self._count = 0
        self._closed = False

    @property
    def ping_seconds(self) -> int:
        return 1 + self._count // PINGS_A_SECOND

    def listen(self, live: Live, table: Table, device: str, channel: Channel) -> Listener:
        listener = Listener(table, device, channel, live.view(table, channel))
        with self._lock:
            others = self._listeners.get(table, ())
            if len(others) >= STREAMS_AT_A_TABLE or self._count >= MOST_STREAMS:
                raise TooOften("limit.streams")
            self._listeners[table] = (*others, listener)
            self._count += 1
            table.connected.append(device)
            listener.ended = self._closed
        return listener

    def forget(self, listener: Listener) -> None:
        with self._lock:
            self._count -= 1
            listener.table.connected.remove(listener.device)
            if others := tuple(other for other in self._listeners[listener.table] if other is not listener):
                self._listeners[listener.table] = others
            else:
                del self._listeners[listener.table]

    def watched(self) -> list[Table]:
        with self._lock:
            return list(self._listeners)

    def publish(self, live: Live, table: Table) -> None:
        views = [
            (listener, live.view(table, listener.channel) if live.may_watch(table, listener.device) else None)
            for listener in self._listeners.get(table, ())
        ]

        def wake_all() -> None:
            for listener, view in views:
                listener.wake(view)

        if views and self.loop and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(wake_all)

    def close(self) -> None:
        """End every stream, or the server would wait for them for ever. Called on the event loop."""
        with self._lock:
            self._closed = True
            for listener in itertools.chain.from_iterable(self._listeners.values()):
                listener.wake(None)
