"""Flask under ASGI, with the streams carried by the event loop instead of a thread each.

A stream's request goes through Flask like any other, so the same guards apply. If its view leaves a
Listener in the ASGI scope, the response is held open here.
"""

import asyncio
from io import BytesIO
from typing import Any

from a2wsgi import WSGIMiddleware
from flask import Flask

from ...web.guards.checks import FORM_BYTES
from .streams import LISTENER, Listener, Streams

_FORM = "kumakuku.form"
PING_SECONDS = 1.0
WORKER_THREADS = 32


class App:
    def __init__(self, flask: Flask) -> None:
        self.streams: Streams = flask.extensions["site"].edition.streams

        def with_form(environ: Any, start_response: Any) -> Any:
            if (form := environ["asgi.scope"].get(_FORM)) is not None:
                environ["wsgi.input"] = BytesIO(form)
            return flask(environ, start_response)

        self.wsgi = WSGIMiddleware(with_form, workers=WORKER_THREADS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.streams.loop = asyncio.get_running_loop()
        if 0 < int(dict(scope["headers"]).get(b"content-length", 0)) <= FORM_BYTES:
            scope[_FORM] = await _whole_body(receive)

        async def send_unless_streaming(message: Any) -> None:
            if LISTENER not in scope or message["type"] == "http.response.start":
                await send(message)

        try:
            await self.wsgi(scope, receive, send_unless_streaming)
            if LISTENER in scope:
                await _stream(scope[LISTENER], receive, send)
        finally:
            if LISTENER in scope:
                self.streams.forget(scope.pop(LISTENER))


async def _whole_body(receive: Any) -> bytes:
    """Waited for here, or each phone that lost its network in mid-post would keep a worker thread."""
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body"):
            return bytes(body)


async def _stream(listener: Listener, receive: Any, send: Any) -> None:
    async def wait_for_hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        listener.wake(None)

    async def keep_pinging() -> None:
        # A browser does not notice a dead connection, so the page listens for these.
        while True:
            await asyncio.sleep(PING_SECONDS)
            listener.woken.set()

    chores = asyncio.create_task(wait_for_hang_up()), asyncio.create_task(keep_pinging())
    try:
        while not listener.ended:
            view, listener.view = listener.view, None
            listener.woken.clear()
            event = f"data: {view}\n\n" if view else "event: ping\ndata:\n\n"
            await send({"type": "http.response.body", "body": event.encode(), "more_body": True})
            await listener.woken.wait()
        await send({"type": "http.response.body", "body": b""})
    finally:
        for chore in chores:
            chore.cancel()
