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

from a2wsgi.wsgi import build_environ
from flask import Flask

from ...web.guards.checks import FORM_BYTES, most_bytes
from .streams import LISTENER, Listener, Streams
from .workers import Answer, Workers

PING = b"event: ping\ndata:\n\n"
PING_SECONDS = 1.0
STALLED_SECONDS = 60


class App:
    def __init__(self, flask: Flask) -> None:
        self.streams: Streams = flask.extensions["site"].edition.streams
        self.upload_bytes = max(map(most_bytes, flask.view_functions.values()))
        self.workers = Workers(flask)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.streams.loop = asyncio.get_running_loop()
        try:
            status, headers, body = await self._answer(scope, receive)
            await send({"type": "http.response.start", "status": status, "headers": headers})
            if LISTENER in scope:
                await _stream(scope[LISTENER], receive, send)
            else:
                await send({"type": "http.response.body", "body": body})
        finally:
            if LISTENER in scope:
                self.streams.forget(scope.pop(LISTENER))

    async def _answer(self, scope: Any, receive: Any) -> Answer:
        environ: Any = build_environ(scope, None)  # type: ignore[arg-type]
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        is_upload = environ.get("CONTENT_TYPE", "").startswith("multipart/")
        # The whole body is waited for here, or each phone that lost its network in mid-post would keep a worker thread.
        with SpooledTemporaryFile(FORM_BYTES) if is_upload else BytesIO() as body:
            most = self.upload_bytes if is_upload else FORM_BYTES
            length = await _take_body(receive, body, most) if scope["method"] == "POST" else 0
            environ["wsgi.input"], environ["CONTENT_LENGTH"] = body, str(length)
            return await self.workers.answer(environ)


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
            listener.nudge()

    chores = asyncio.create_task(wait_for_hang_up()), asyncio.create_task(keep_pinging())
    try:
        while not listener.ended:
            view, listener.view = listener.view, None
            listener.woken = asyncio.Future()
            await send({"type": "http.response.body", "body": _event(view) if view else PING, "more_body": True})
            await listener.woken
        await send({"type": "http.response.body", "body": b""})
    finally:
        for chore in chores:
            chore.cancel()
