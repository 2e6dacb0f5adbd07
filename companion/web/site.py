"""What one running app holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from flask import current_app

from ..play.all_tables import AllTables
from ..play.samples import Samples
from ..storage.store import Store
from .edition import Edition
from .guards.rates import Rates
from .views.live import Live
from .views.screen import Screen


@dataclass(frozen=True)
class Site:
    tables: AllTables
    samples: Samples
    live: Live
    edition: Edition
    screens: Mapping[str, type[Screen]]
    rates: Rates = field(default_factory=Rates)

    @property
    def store(self) -> Store:
        """For reading. Every change goes through `companion.play`."""
        return self.tables.store


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found
