"""Running the app under uvicorn."""

import asyncio
import logging
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from flask import Flask

from .asgi import App
from .connections import Connection
from .streams import STREAMS, Streams

LAST_WORDS_SECONDS = 1
OPEN_FILES = 10_240 if sys.platform == "darwin" else 4 * STREAMS  # A phone has connections beside its stream.
# A move gives up Python's lock dozens of times, and beside a heavy job waits this long for it each time, not 5 ms.
SWITCH_SECONDS = 0.0002


def run(app: Flask, listener: socket.socket, trusted_proxy: str | None) -> None:
    """Serve until interrupted."""
    _allow_many_streams()
    _stop_as_for_ctrl_c()
    sys.setswitchinterval(SWITCH_SECONDS)
    asgi = App(app)
    config = uvicorn.Config(
        asgi,
        interface="asgi3",
        http=Connection,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=trusted_proxy is not None,
        forwarded_allow_ips=trusted_proxy,
        timeout_keep_alive=5 if sys.platform == "win32" else 120,
        timeout_graceful_shutdown=LAST_WORDS_SECONDS,
    )
    server = uvicorn.Server(config)
    # Stopping cuts off the phones that no longer read or send. Each would print a traceback.
    logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
    # The default loop on Windows closes the listener after one failed accept.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_serve(server, listener, asgi.streams))


async def _serve(server: uvicorn.Server, listener: socket.socket, streams: Streams) -> None:
    async def end_streams_at_exit() -> None:
        while not server.should_exit:
            await asyncio.sleep(0.1)
        streams.close()

    watching = asyncio.create_task(end_streams_at_exit())
    await server.serve([listener])
    watching.cancel()


def _stop_as_for_ctrl_c() -> None:
    """However the server is told to stop, it unwinds, so that the database is closed and is one file again."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # As under nohup.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _allow_many_streams() -> None:
    """macOS starts a process with room for 256 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 < soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
