"""One phone, as the app sees it."""

from flask import Blueprint, Response, request

from ...play.costs import Cost
from ...play.table import Table
from ...storage.database import StorageError
from ...tables.info import TableInfo
from ...web.edition import Visitor
from ...web.site import site
from ...web.views.live import Channel, Live
from ...words.voice import LANGUAGES
from .stored_files import StoredFiles

# The same on every phone, so that a seat is kept when a backup moves. No cookie of a server's can hash to it.
DEVICE = "pocket"
UNSTORED = "kumakuku.unstored"  # In the WSGI environ of a request whose changes the browser would not store.


class PocketEdition:
    def __init__(self, token: str, files: StoredFiles, blueprint: Blueprint) -> None:
        self.token = token
        self.files = files
        self.chosen_backup: bytes | None = None  # Checked, and waiting for a yes.
        self.answered: str | None = None  # The last question about a restore that got one.
        self._blueprint = blueprint

    def blueprints(self) -> list[Blueprint]:
        return [self._blueprint]

    def check_request(self) -> None:
        # A phone with no room needs a backup most of all.
        if UNSTORED in request.environ and request.endpoint != "pocket.backup":
            raise StorageError("pocket.full")

    def visitor(self) -> Visitor:
        wanted = (tag[:2].lower() for tag in request.accept_languages.values())
        voice = self.files.voice.decode() or next((lang for lang in wanted if lang in LANGUAGES), "en")
        return Visitor(DEVICE, self.token, voice)

    def take_room(self, cost: Cost) -> None:
        """All of it is the phone's own."""

    def remember_voice(self, response: Response, voice: str) -> None:
        self.files = self.files._replace(voice=voice.encode())

    def finish(self, response: Response) -> Response:
        return response

    def join_url(self, table: TableInfo) -> None:
        return None

    def open_stream(self, live: Live, table: Table, device: str, channel: Channel) -> Response:
        """One view, since an endless answer would die with the worker. transport.js asks again after every post."""
        return Response(live.view(table, channel))

    def publish(self, live: Live, table: Table) -> None:
        """Nothing may be shown before it is stored, so the worker tells the pages."""


def pocket() -> PocketEdition:
    edition = site().edition
    assert isinstance(edition, PocketEdition)
    return edition
