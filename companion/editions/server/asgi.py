"""Flask under ASGI, with the streams carried by the event loop instead of a thread each.

A stream's request goes through Flask like any other, so the same guards apply. If its view leaves a
Listener in the ASGI scope, the response is held open here.
"""

import asyncio
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from flask import Flask

from ...web.guards.checks import FORM_BYTES, most_bytes
from .streams import LISTENER, Listener, Streams

_BODY = "kumakuku.body"
PING = b"event: ping\ndata:\n\n"
PING_SECONDS = 1.0
STALLED_SECONDS = 60
WORKER_THREADS = 32


class App:
    def __init__(self, flask: Flask) -> None:
        self.streams: Streams = flask.extensions["site"].edition.streams
        self.upload_bytes = max(map(most_bytes, flask.view_functions.values()))

        def with_body(environ: Any, start_response: Any) -> Any:
            if _BODY in environ["asgi.scope"]:
                environ["wsgi.input"], environ["CONTENT_LENGTH"] = environ["asgi.scope"][_BODY]
                environ.pop("HTTP_TRANSFER_ENCODING", None)
            return flask(environ, start_response)

        self.wsgi = WSGIMiddleware(with_body, workers=WORKER_THREADS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.streams.loop = asyncio.get_running_loop()
        if scope["method"] != "POST":
            await self._answer(scope, receive, send)
            return
        # The whole body is waited for here, or each phone that lost its network in mid-post would keep a worker thread.
        is_upload = dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/")
        with SpooledTemporaryFile(FORM_BYTES) if is_upload else BytesIO() as body:
            length = await _take_body(receive, body, self.upload_bytes if is_upload else FORM_BYTES)
            scope[_BODY] = body, str(length)
            await self._answer(scope, receive, send)

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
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


async def _take_body(receive: Any, body: IO[bytes], most: int) -> int:
    """Its length. A body that is too long is not read to its end, and one that was cut short counts as empty."""
    length = 0
    with suppress(TimeoutError):
        while True:
            async with asyncio.timeout(STALLED_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                break
            length += body.write(message.get("body", b""))
            if length > most or not message.get("more_body"):
                body.seek(0)
                return length
    return 0


@lru_cache(maxsize=8)
def _event(view: str) -> bytes:
    """Encoded once for all the streams that share it."""
    return f"data: {view}\n\n".encode()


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
            await send({"type": "http.response.body", "body": _event(view) if view else PING, "more_body": True})
            await listener.woken.wait()
        await send({"type": "http.response.body", "body": b""})
    finally:
        for chore in chores:
            chore.cancel()
