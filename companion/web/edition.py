"""What the app needs from whatever runs it."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from flask import Blueprint, Response

from ..play.costs import Cost
from ..play.table import Table
from ..tables.info import TableInfo
from .views.live import Channel, Live


class Visitor(NamedTuple):
    device: str  # What the database knows the device by.
    token: str  # Sent with every post. Another site cannot work it out.
    voice: str  # One of VOICES.

    @property
    def lang(self) -> str:
        return self.voice[:2]


class Edition(Protocol):
    """Every method but `blueprints` is called during a request."""

    def blueprints(self) -> Iterable[Blueprint]:
        """Pages that only this edition has. Templates ask `offers(name)` before they link to one."""

    def check_request(self) -> None:
        """Raise a Problem to refuse it, before anything else is looked at."""

    def visitor(self) -> Visitor: ...

    def take_room(self, cost: Cost) -> None:
        """Raise a Problem if the visitor may not store this much."""

    def remember_voice(self, response: Response, voice: str) -> None: ...

    def finish(self, response: Response) -> Response:
        """Add whatever its answers need: a cookie, say."""

    def join_url(self, table: TableInfo) -> str | None:
        """Where another device can join the table, if one can."""

    def open_stream(self, live: Live, table: Table, device: str, channel: Channel) -> Response:
        """An event stream of this channel's views. The table's lock is held."""

    def publish(self, live: Live, table: Table) -> None:
        """The table has changed, so send each of its streams the new view. The table's lock is held."""
