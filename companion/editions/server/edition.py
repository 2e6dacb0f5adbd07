"""The server, as the app sees it."""

import secrets

from flask import Blueprint, Response, request, url_for

from ...games.interface import Problem
from ...play.box_cards import is_owners
from ...play.costs import Cost
from ...play.table import Table
from ...tables.info import TableInfo
from ...tables.refusals import Forbidden
from ...web.blueprints import blueprints_in
from ...web.edition import Visitor
from ...web.guards.rates import network_of
from ...web.site import site
from ...web.views.live import Channel, Live
from . import cookies
from .addresses import Addresses, answers_to
from .compression import compress_page
from .room import Room
from .streams import LISTENER, Streams

REFUSAL = "kumakuku.refusal"  # In the ASGI scope of a request that there was no room for.


class ServerEdition:
    def __init__(self, addresses: Addresses, *, invite_only: bool = False) -> None:
        self.addresses = addresses
        self.invite_only = invite_only
        self.streams = Streams()
        self.room = Room()
        self.owner_token = secrets.token_urlsafe(16)

    def blueprints(self) -> list[Blueprint]:
        return blueprints_in(f"{__package__}.routes")

    def check_request(self) -> None:
        if refusal := request.environ.get("asgi.scope", {}).get(REFUSAL):
            raise refusal
        host, origin = request.environ.get("HTTP_HOST", ""), request.environ.get("HTTP_ORIGIN")
        if not answers_to(host, self.addresses.public_url):
            raise Problem("guard.host")
        if request.method != "POST":
            return
        if origin and origin != self.addresses.public_origin and origin.partition("://")[2] != host:
            raise Forbidden("guard.cross_site")
        if cookies.browser().is_new:
            raise Forbidden("guard.no_cookie")

    def visitor(self) -> Visitor:
        return cookies.browser().visitor

    def take_room(self, cost: Cost) -> None:
        store, network = site().store, network_of(request.remote_addr)
        self.room.take(store, cost, network, self.visitor().device, lambda: is_owners(store, cookies.scanned_card()))

    def remember_voice(self, response: Response, voice: str) -> None:
        cookies.set_cookie(response, cookies.LANGUAGE_COOKIE, voice, self.addresses)

    def finish(self, response: Response) -> Response:
        cookies.remember_device(response, self.addresses)
        return compress_page(response)

    def join_url(self, table: TableInfo) -> str | None:
        origin = self.addresses.for_phones(table.address)
        return origin and origin + url_for("joining.join", code=table.code)

    def open_stream(self, live: Live, table: Table, device: str, channel: Channel) -> Response:
        if request.method == "GET":
            request.environ["asgi.scope"][LISTENER] = self.streams.listen(live, table, device, channel)
        # An iterator, so that no Content-Length is set. The header stops nginx from holding events back.
        return Response(iter(()), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})

    def publish(self, live: Live, table: Table) -> None:
        self.streams.publish(live, table)


def server() -> ServerEdition:
    edition = site().edition
    assert isinstance(edition, ServerEdition)
    return edition
