"""One phone, as the app sees it."""

from flask import Blueprint, Response, request

from ...play.table import Table
from ...storage.database import StorageError
from ...tables.info import TableInfo
from ...web.edition import Visitor
from ...web.site import site
from ...web.views.live import Channel, Live
from ...words.voice import LANGUAGES
from .kept import Kept

# The same on every phone, so that a seat is kept when a backup moves. No cookie of a server's can hash to it.
DEVICE = "pocket"
UNSTORED = "kumakuku.unstored"  # In the WSGI environ of a request whose changes the browser would not store.


class PocketEdition:
    def __init__(self, token: str, kept: Kept) -> None:
        self.token = token
        self.kept = kept

    def blueprints(self) -> list[Blueprint]:
        from .routes import blueprint

        return [blueprint]

    def check_request(self) -> None:
        if UNSTORED in request.environ:
            raise StorageError("pocket.full")

    def visitor(self) -> Visitor:
        wanted = (tag[:2].lower() for tag in request.accept_languages.values())
        voice = self.kept.voice.decode() or next((lang for lang in wanted if lang in LANGUAGES), "en")
        return Visitor(DEVICE, self.token, voice)

    def remember_voice(self, response: Response, voice: str) -> None:
        self.kept = self.kept._replace(voice=voice.encode())

    def finish(self, response: Response) -> Response:
        return response

    def join_url(self, table: TableInfo) -> None:
        return None

    def open_stream(self, live: Live, table: Table, device: str, channel: Channel) -> Response:
        """One event, since an endless answer would die with the worker. page.js asks again after every post."""
        return Response(f"data: {live.view(table, channel)}\n\n", mimetype="text/event-stream")

    def publish(self, live: Live, table: Table) -> None:
        """Nothing may be shown before it is stored, so the worker tells the pages."""


def pocket() -> PocketEdition:
    edition = site().edition
    assert isinstance(edition, PocketEdition)
    return edition
