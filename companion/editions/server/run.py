"""Running the app under uvicorn."""

import asyncio
import gc
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from flask import Flask

from .asgi import App
from .streams import STREAMS


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        assert isinstance(self.config.app, App)
        self.config.app.streams.close()
        await super().shutdown(sockets)


def run(app: Flask, listener: socket.socket, trusted_proxy: str | None) -> None:
    """Serve until interrupted."""
    _allow_many_streams()
    # A full collection stalls every table, and nearly all that a server keeps is immutable and acyclic.
    gc.freeze()
    gc.set_threshold(5000, 20, 100)
    # Unwind as for Ctrl-C, so that the database is closed and is one file again.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    config = uvicorn.Config(
        App(app),
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=trusted_proxy is not None,
        forwarded_allow_ips=trusted_proxy,
        timeout_keep_alive=120,
        timeout_graceful_shutdown=1,
    )
    # The default loop on Windows closes the listener after one failed accept.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_Server(config).serve([listener]))


def _allow_many_streams() -> None:
    """macOS starts a process with room for 256 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * STREAMS if hard == resource.RLIM_INFINITY else min(2 * STREAMS, hard)
        if 0 < soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
