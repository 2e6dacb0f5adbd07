"""Flask under ASGI, with the streams carried by the event loop instead of a thread each.

A stream's request goes through Flask like any other, so the same guards apply. If its view leaves a
Listener in the ASGI scope, the response is held open here.
"""

import asyncio
from contextlib import suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from flask import Flask

from ...storage.database import StorageError
from ...web.guards.checks import FORM_BYTES, most_bytes
from .streams import LISTENER, Listener, Streams

WORKER_THREADS = 32
PING = b"event: ping\ndata:\n\n"
PING_SECONDS = 1.0
STALLED_SECONDS = 60


class App:
    def __init__(self, flask: Flask) -> None:
        self.streams: Streams = flask.extensions["site"].edition.streams
        self.upload_bytes = max(map(most_bytes, flask.view_functions.values()))
        self.flask = WSGIMiddleware(flask, workers=WORKER_THREADS)  # type: ignore[arg-type]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.streams.loop = asyncio.get_running_loop()

        async def send_or_hold_open(message: Any) -> None:
            if LISTENER not in scope or message["type"] == "http.response.start":
                await send(message)

        try:
            answer = self._answer_post if scope["method"] == "POST" else self.flask
            await answer(scope, receive, send_or_hold_open)
            if LISTENER in scope:
                await _stream(scope[LISTENER], receive, send)
        finally:
            if LISTENER in scope:
                self.streams.forget(scope.pop(LISTENER))

    async def _answer_post(self, scope: Any, receive: Any, send: Any) -> None:
        """The whole body is waited for here, or each phone that lost its network in mid-post would keep a thread."""
        is_upload = dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/")
        with SpooledTemporaryFile(FORM_BYTES) if is_upload else BytesIO() as body:
            try:
                length = await _take_body(receive, body, self.upload_bytes if is_upload else FORM_BYTES)
            except OSError:
                with suppress(OSError):  # Closing tries the failed write again.
                    body.close()
                await self.flask(scope, _no_room, send)
                return
            headers = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
            scope["headers"] = [*headers, (b"content-length", b"%d" % length)]

            async def receive_again() -> Any:
                return {"type": "http.request", "body": body.read(FORM_BYTES), "more_body": body.tell() < length}

            await self.flask(scope, receive_again, send)


async def _no_room() -> Any:
    """Flask meets this as it reads the form, and so answers in the reader's language."""
    raise StorageError("storage.upload")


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
            event = f"data: {view}\n\n".encode() if view else PING
            await send({"type": "http.response.body", "body": event, "more_body": True})
            await listener.woken
        await send({"type": "http.response.body", "body": b""})
    finally:
        for chore in chores:
            chore.cancel()
