"""What one running server holds."""

import secrets
from dataclasses import dataclass, field

from flask import current_app

from ..tables.hall import Hall
from .addresses import Addresses
from .live import Live
from .rates import Rates


@dataclass(frozen=True)
class Site:
    hall: Hall
    live: Live
    addresses: Addresses
    rates: Rates = field(default_factory=Rates)
    owner_token: str = field(default_factory=lambda: secrets.token_urlsafe(16))


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found
