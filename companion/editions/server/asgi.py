"""Flask under ASGI, with the streams carried by the event loop instead of a thread each.

A stream's request goes through Flask like any other, so the same guards apply. If its view leaves a
Listener in the ASGI scope, the response is held open here.
"""

import asyncio
from contextlib import AsyncExitStack, nullcontext, suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.exceptions import HTTPException

from ...storage.database import StorageError
from ...tables.refusals import Busy
from ...web.guards.checks import FORM_BYTES, is_heavy, most_bytes
from ...web.guards.rates import network_of
from .connections import CONNECTION
from .edition import REFUSAL
from .streams import LISTENER, Listener, Streams
from .turns import Turns

WORKER_THREADS = 48
# A post's body has this long to arrive, and a second more for each so many bytes that have.
BODY_SECONDS, BODY_BYTES_A_SECOND = 30, 20_000


class App:
    def __init__(self, flask: Flask) -> None:
        edition = flask.extensions["site"].edition
        self.streams: Streams = edition.streams
        self.flask = WSGIMiddleware(flask, workers=WORKER_THREADS)  # type: ignore[arg-type]
        self._turns = Turns()
        self._root: str = edition.addresses.path
        self._routes, self._views = flask.url_map.bind(""), flask.view_functions

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.streams.loop = asyncio.get_running_loop()
        connection = scope.get("state", {}).get(CONNECTION)
        with connection.answering() if connection else nullcontext():
            try:
                await self._answer(scope, receive, send)
                if LISTENER in scope:
                    await _stream(self.streams, scope[LISTENER], receive, send)
            finally:
                if LISTENER in scope:
                    self.streams.forget(scope.pop(LISTENER))

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        """A request gets a thread only once all of it is here, and its turn has come. Flask words any refusal."""
        address, (view, table_id) = network_of((scope.get("client") or [""])[0]), self._route(scope)
        async with AsyncExitStack() as held, AsyncExitStack() as turn:
            body: IO[bytes] = BytesIO()
            try:
                if is_heavy(view):
                    held.enter_context(self._turns.place_for_heavy_job(address))
                if scope["method"] == "POST":
                    body = held.enter_context(await _take_body(receive, most_bytes(view)))
            except (Busy, StorageError) as refusal:
                scope[REFUSAL], view = refusal.with_traceback(None), None
            for queue in self._turns.queues_for(address, table_id, is_heavy=is_heavy(view)):
                await turn.enter_async_context(queue)

            async def send_or_hold_open(message: Any) -> None:
                if is_start := message["type"] == "http.response.start":
                    await turn.aclose()  # The work is done, however slowly the answer is read.
                if is_start or LISTENER not in scope:
                    await send(message)

            await self.flask(scope, _receive_again(scope, body), send_or_hold_open)

    def _route(self, scope: Any) -> tuple[object, str | None]:
        """The view that Flask will call, and the table that it is about."""
        try:
            path = "/" + scope["path"].removeprefix(self._root).lstrip("/")
            endpoint, arguments = self._routes.match(path, scope["method"])
        except HTTPException:
            return None, None
        return self._views[endpoint], arguments.get("table_id")


async def _take_body(receive: Any, most: int) -> IO[bytes]:
    """An upload waits on the disk. One that is too long is not read to its end, and one cut short counts as empty."""
    body = SpooledTemporaryFile(FORM_BYTES) if most > FORM_BYTES else BytesIO()  # noqa: SIM115
    deadline = asyncio.get_running_loop().time() + BODY_SECONDS
    try:
        while True:
            async with asyncio.timeout_at(deadline + body.tell() / BODY_BYTES_A_SECOND):
                message = await receive()
            if message["type"] == "http.disconnect":
                break
            body.write(message.get("body", b""))
            if body.tell() > most or not message.get("more_body"):
                body.flush()
                return body
    except TimeoutError:
        pass
    except OSError as error:
        with suppress(OSError):  # Closing tries the failed write again.
            body.close()
        raise StorageError("storage.upload") from error
    body.close()
    return BytesIO()


def _receive_again(scope: Any, body: IO[bytes]) -> Any:
    """All that has been written to `body`, whatever length the request claimed."""
    length = body.tell()
    body.seek(0)
    headers = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
    scope["headers"] = [*headers, (b"content-length", b"%d" % length)]

    async def receive() -> Any:
        return {"type": "http.request", "body": body.read(FORM_BYTES), "more_body": body.tell() < length}

    return receive


async def _stream(streams: Streams, listener: Listener, receive: Any, send: Any) -> None:
    seconds = streams.ping_seconds

    async def wait_for_hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        listener.wake(None)

    async def keep_pinging() -> None:
        # A browser does not notice a dead connection, so the page listens for these.
        nonlocal seconds
        while True:
            await asyncio.sleep(seconds)
            seconds = streams.ping_seconds
            listener.nudge()

    chores = asyncio.create_task(wait_for_hang_up()), asyncio.create_task(keep_pinging())
    try:
        while not listener.ended:
            view, listener.view = listener.view, None
            listener.woken = asyncio.Future()
            events = (f"data: {view}\n\n" if view else "") + f"event: ping\ndata: {seconds}\n\n"
            await send({"type": "http.response.body", "body": events.encode(), "more_body": True})
            await listener.woken
        await send({"type": "http.response.body", "body": b""})
    finally:
        for chore in chores:
            chore.cancel()
