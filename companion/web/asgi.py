"""Flask under ASGI, with the streams carried by the event loop instead of a thread each.

A stream's request goes through Flask like any other, so the same guards apply. If its view leaves a
Listener in the ASGI scope, the response is held open here.
"""

import asyncio
from typing import Any

from a2wsgi import WSGIMiddleware
from flask import Flask

from .live import Listener, Live

LISTENER = "kumakuku.listener"
PING_SECONDS = 1.0
WORKER_THREADS = 32


class App:
    def __init__(self, flask: Flask) -> None:
        self.live: Live = flask.extensions["site"].live
        self.wsgi = WSGIMiddleware(flask, workers=WORKER_THREADS)  # type: ignore[arg-type]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.live.loop = asyncio.get_running_loop()

        async def send_unless_streaming(message: Any) -> None:
            if LISTENER not in scope or message["type"] == "http.response.start":
                await send(message)

        try:
            await self.wsgi(scope, receive, send_unless_streaming)
            if LISTENER in scope:
                await _stream(scope[LISTENER], receive, send)
        finally:
            if LISTENER in scope:
                self.live.forget(scope.pop(LISTENER))


async def _stream(listener: Listener, receive: Any, send: Any) -> None:
    async def wait_for_hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        listener.ended = True
        listener.woken.set()

    loop = asyncio.get_running_loop()
    hang_up = loop.create_task(wait_for_hang_up())
    try:
        while not listener.ended:
            view, listener.view = listener.view, None
            listener.woken.clear()
            # A browser does not notice a dead connection, so the page listens for pings.
            event = f"data: {view}\n\n" if view else "event: ping\ndata:\n\n"
            await send({"type": "http.response.body", "body": event.encode(), "more_body": True})
            ping = loop.call_later(PING_SECONDS, listener.woken.set)
            await listener.woken.wait()
            ping.cancel()
        await send({"type": "http.response.body", "body": b""})
    finally:
        hang_up.cancel()
