"""Closing connections that ask for nothing, or stop reading. uvicorn times only the pause after an answer."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

CONNECTION = "kumakuku.connection"  # In the ASGI scope's state.
FIRST_REQUEST_SECONDS = 30
STALLED_SECONDS = 60


class Connection(asyncio.Protocol):
    """For uvicorn's `http` setting. It passes everything to the stock protocol, and only watches the clock."""

    def __init__(self, *, config: Any, app_state: dict[str, Any], **others: Any) -> None:
        self._http = H11Protocol(config=config, app_state=app_state | {CONNECTION: self}, **others)
        self._next_request_seconds = config.timeout_keep_alive + FIRST_REQUEST_SECONDS
        self._requests = 0
        self._transport: Any = None
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._start("request", FIRST_REQUEST_SECONDS, transport.abort)
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._http.data_received(data)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Only a request's whole head stops the clock, so sending it a byte at a time gains nothing."""
        self._requests += 1
        self._stop("request")
        try:
            yield
        finally:
            self._requests -= 1
            if self._transport and not self._requests:
                self._start("request", self._next_request_seconds, self._transport.abort)

    def pause_writing(self) -> None:
        self._expect_less_unsent_than(float("inf"))
        self._http.pause_writing()

    def _expect_less_unsent_than(self, before: float) -> None:
        if (unsent := self._transport.get_write_buffer_size()) < before:
            self._start("reading", STALLED_SECONDS, self._expect_less_unsent_than, unsent)
        else:
            self._transport.abort()

    def resume_writing(self) -> None:
        self._stop("reading")
        self._http.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        self._transport = None
        self._stop("request")
        self._stop("reading")
        self._http.connection_lost(error)

    def _start(self, timer: str, seconds: float, *call: Any) -> None:
        self._timers[timer] = asyncio.get_running_loop().call_later(seconds, *call)

    def _stop(self, timer: str) -> None:
        if started := self._timers.pop(timer, None):
            started.cancel()
