"""The app and its real database in this process, with no socket. It stands in for uvicorn alone."""

import httpx
from jinja2 import MemcachedBytecodeCache

from companion.editions.server.addresses import Addresses
from companion.editions.server.edition import ServerEdition
from companion.editions.server.streams import LISTENER
from companion.screens import screens
from companion.storage.store import Store
from companion.web.app import create_app

from .server import NAME


class _AtOnce:
    """An event loop that runs each callback as it is given."""

    def call_soon_threadsafe(self, callback):
        callback()

    def is_closed(self):
        return False


class _Compiled(dict):
    """The templates are compiled once for all of a run's apps."""

    set = dict.__setitem__


_COMPILED = MemcachedBytecodeCache(_Compiled(), ignore_memcache_errors=False)


class InProcess:
    url = "http://127.0.0.1:8021"

    def __init__(self, folder, public_url=f"http://{NAME}:8021"):
        self.data = folder / "data"
        self.data.mkdir(exist_ok=True)
        self.public_url = public_url
        self.transport = httpx.WSGITransport(self._answer)
        self.start()

    def transport_from(self, address):
        """The address is only a label."""
        return httpx.WSGITransport(self._answer, remote_addr=address)

    def start(self):
        self.store = Store(self.data)
        self.edition = ServerEdition(Addresses("127.0.0.1", 8021, self.public_url))
        self.edition.streams.loop = _AtOnce()
        self.app = create_app(self.store, self.edition, screens())
        self.app.jinja_env.bytecode_cache = _COMPILED
        # A fault should fail the test with its own traceback.
        self.app.config["PROPAGATE_EXCEPTIONS"] = True
        self.owner_path = f"/owner/{self.edition.owner_token}"
        return self

    def stop(self):
        self.store.close()

    close = stop

    def restart(self):
        self.stop()
        return self.start()

    def _answer(self, environ, start_response):
        scope = environ["asgi.scope"] = {}
        body = self.app(environ, start_response)
        return self._events(scope[LISTENER]) if LISTENER in scope else body

    def _events(self, listener):
        streams = self.edition.streams
        try:
            yield b"event: ping\ndata: 1\n\n"
            while not listener.ended:
                view, listener.view = listener.view, None
                yield (f"data: {view}\n\n" if view else "event: ping\ndata: 1\n\n").encode()
        finally:
            streams.forget(listener)
