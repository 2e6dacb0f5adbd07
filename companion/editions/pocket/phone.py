"""The app as the browser's worker calls it: a request in, and an answer out with whatever must be stored first."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from flask import Flask
from jinja2 import FileSystemBytecodeCache, FileSystemLoader
from werkzeug.test import EnvironBuilder, run_wsgi_app

from ...screens import screens
from ...storage.backups import without_wal
from ...storage.database import FILE_NAME
from ...storage.one_file import count_writes, keep_in_one_file
from ...storage.store import Store
from ...web.app import create_app
from .edition import DEVICE, UNSTORED, PocketEdition
from .routes import blueprint
from .stored_files import Block, StoredFiles

COMPILED_TEMPLATES = Path(__file__).with_name("compiled")  # The build makes and fills it.


class PhoneResponse(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    blocks: list[Block]  # To be stored before the answer is given.


def pocket_app(store: Store, edition: PocketEdition) -> Flask:
    # So that it sees every table and group of a laptop's database.
    store.add_owner(DEVICE)
    app = create_app(store, edition, screens())
    loader = app.jinja_env.loader
    assert isinstance(loader, FileSystemLoader)
    loader.searchpath.append(str(Path(__file__).with_name("templates")))
    if COMPILED_TEMPLATES.is_dir():
        app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    return app


class Phone:
    """It runs ahead of the browser's storage by one answer. If that cannot be stored, close it and make another."""

    def __init__(self, folder: str, root_url: str, token: str, stored: Mapping[str, bytes]) -> None:
        self._folder, self._root_url = Path(folder), root_url
        self._stored = StoredFiles(*(stored.get(name, b"") for name in StoredFiles._fields))
        self._edition = PocketEdition(token, self._stored, blueprint)
        self._open()

    def _open(self) -> None:
        self._folder.mkdir(exist_ok=True)
        (self._folder / FILE_NAME).write_bytes(without_wal(self._edition.files.database))
        self._store = Store(self._folder)
        keep_in_one_file(self._store)
        self.app = pocket_app(self._store, self._edition)
        # What opening wrote can wait for the first move, so the app opens even when storage is full.
        self._writes = count_writes(self._store)

    def close(self) -> None:
        self._store.close()

    def answer(
        self, method: str, url: str, headers: Iterable[tuple[str, str]], body: bytes, unstored: bool = False
    ) -> PhoneResponse:
        """With `unstored`, the request is refused, since its changes could not be stored when it was first tried."""
        path, _, query = url.removeprefix(self._root_url).partition("?")
        request = EnvironBuilder(
            "/" + path.lstrip("/"), self._root_url, query, method, headers=list(headers), data=body or None
        )
        environ = request.get_environ() | ({UNSTORED: True} if unstored else {})
        chunks, status, sent = run_wsgi_app(self.app, environ, buffered=True)
        if policy := sent.get("Content-Security-Policy"):
            sent["Content-Security-Policy"] = f"{policy}; manifest-src 'self'"
        return PhoneResponse(int(status[:3]), list(sent), b"".join(chunks), self._changed_blocks())

    def _changed_blocks(self) -> list[Block]:
        edition, before = self._edition, self._stored
        if edition.files.database is not before.database:
            # A backup has been restored.
            self.close()
            self._open()
        elif self._writes != (writes := count_writes(self._store)):
            self._writes = writes
            edition.files = edition.files._replace(database=self._store.path.read_bytes())
        self._stored = edition.files
        return edition.files.blocks_changed_since(before)
