"""The threads that Flask runs on. Each is given a whole request, and gives back a whole answer.

a2wsgi's own pool goes back and forth between threads for the headers and for each piece of the body.
"""

import asyncio
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from flask import Flask

WORKER_THREADS = 32


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


class Workers:
    def __init__(self, flask: Flask) -> None:
        self._flask = flask
        # The thread that finished last goes next, since its memory is still in the processor's cache.
        self._idle = asyncio.LifoQueue[SimpleQueue[Any]]()
        for _ in range(WORKER_THREADS):
            self._idle.put_nowait(inbox := SimpleQueue[Any]())
            Thread(target=self._work, args=(inbox,), daemon=True).start()

    async def answer(self, environ: Any) -> Answer:
        inbox, answer = await self._idle.get(), asyncio.Future[Answer]()
        inbox.put((environ, answer))
        return await answer

    def _work(self, inbox: SimpleQueue[Any]) -> None:
        while True:
            self._serve(inbox, *inbox.get())

    def _serve(self, inbox: SimpleQueue[Any], environ: Any, answer: asyncio.Future[Answer]) -> None:
        outcome: Answer | Exception
        try:
            outcome = _call(self._flask, environ)
        except Exception as error:
            outcome = error

        def finish() -> None:
            self._idle.put_nowait(inbox)
            if answer.cancelled():
                return
            if isinstance(outcome, Answer):
                answer.set_result(outcome)
            else:
                answer.set_exception(outcome)

        with suppress(RuntimeError):  # The server has stopped meanwhile.
            answer.get_loop().call_soon_threadsafe(finish)


def _call(flask: Flask, environ: Any) -> Answer:
    started: list[Any] = []
    pieces = flask(environ, lambda *status_and_headers: started.extend(status_and_headers))  # type: ignore[arg-type]
    try:
        body = b"".join(pieces)
    finally:
        getattr(pieces, "close", lambda: None)()
    status, headers = started
    return Answer(int(status[:3]), [(name.lower().encode(), value.encode("latin-1")) for name, value in headers], body)
