"""The app factory."""

import re
from collections.abc import MutableMapping
from functools import partial
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2.ext import Extension

from ..games import GAMES
from ..games.interface import Term
from ..rulebook import books, rulings
from ..tables.hall import Hall
from ..tables.store import Store
from . import assets, errors, forms, guards
from .access import Role, role_of
from .addresses import Addresses
from .live import Live
from .routes import BLUEPRINTS
from .screens import SCREENS
from .screens.screen import moves_attribute
from .site import Site
from .views import render_view
from .visitor import remember_device


class _Unindented(Extension):
    """Templates are indented for their readers. Phones need not be sent that."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^[ ]+", "", source)


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """A plain dict. Jinja's own ChainMap is slow to copy, and is copied for every render and include."""
        return {**self.globals, **(d or {})}


def create_app(store: Store, addresses: Addresses) -> Flask:
    app = Flask("companion", static_folder=None, template_folder=assets.resource_folder("templates"))
    app.jinja_environment = _Templates
    app.jinja_options = {"trim_blocks": True, "extensions": [_Unindented]}
    app.jinja_env.globals.update(
        asset=assets.asset_url,
        books=books,
        rulings=rulings,
        option_fields=forms.option_fields,
        moves_attribute=moves_attribute,
        host_interfaces=lambda: [] if addresses.public_url else addresses.interfaces(),
        GAMES=GAMES,
        SCREENS=SCREENS,
        Role=Role,
        Term=Term,
    )

    live = Live(
        render=partial(render_view, app.jinja_env, addresses),
        may_watch=lambda table, device: role_of(hall, table, device) >= Role.WATCHER,
    )
    hall: Hall = Hall(store, live.publish)
    app.extensions["site"] = Site(hall, live, addresses)

    app.before_request(guards.check_request)
    for finish in (guards.add_headers, remember_device, assets.compress_page):
        app.after_request(finish)
    errors.install(app)
    for blueprint in (assets.blueprint, *BLUEPRINTS):
        app.register_blueprint(blueprint)
    return app
