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

LAST_WORDS_SECONDS = 0.5


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        assert isinstance(self.config.app, App)
        self.config.app.streams.close()
        asyncio.get_running_loop().call_later(LAST_WORDS_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """On phones that have stopped reading or sending. Left to time out, each would print a traceback."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def run(app: Flask, listener: socket.socket, trusted_proxy: str | None) -> None:
    """Serve until interrupted."""
    _allow_many_streams()
    # A full collection stalls every table, and nearly all that a server keeps is immutable and acyclic.
    gc.freeze()
    gc.set_threshold(5000, 20, 100)
    _stop_as_for_ctrl_c()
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
        timeout_keep_alive=5 if sys.platform == "win32" else 120,
        timeout_graceful_shutdown=5,
    )
    # The default loop on Windows closes the listener after one failed accept.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_Server(config).serve([listener]))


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
        wanted = 2 * STREAMS if hard == resource.RLIM_INFINITY else min(2 * STREAMS, hard)
        if 0 < soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
