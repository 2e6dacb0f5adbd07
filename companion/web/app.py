"""The app factory."""

from collections.abc import Mapping
from functools import partial

from flask import Flask
from werkzeug.routing import AnyConverter, Map

from ..play.all_tables import AllTables
from ..play.samples import Samples
from ..storage.store import Store
from . import routes
from .blueprints import blueprints_in
from .edition import Edition
from .guards import checks
from .guards.access import Role
from .site import Site
from .views import assets, errors, templating
from .views.live import Live
from .views.render import render_view
from .views.screen import Screen


def create_app(store: Store, edition: Edition, screens: Mapping[str, type[Screen]]) -> Flask:
    app = Flask("companion", static_folder=None, template_folder=None)

    live = Live(render_view, may_watch=lambda table, device: table.role_of(device) >= Role.WATCHER)
    tell_listeners = partial(edition.publish, live)
    app.extensions["site"] = Site(AllTables(store, tell_listeners), Samples(tell_listeners), live, edition, screens)

    class GameConverter(AnyConverter):
        def __init__(self, url_map: Map) -> None:
            super().__init__(url_map, *screens)

    app.url_map.converters["game"] = GameConverter
    templating.install(app, screens)
    assets.install(app, screens)
    errors.install(app)
    app.before_request(checks.check_request)
    app.after_request(checks.add_headers)
    app.after_request(edition.finish)
    of_games = [blueprint for screen in screens.values() for blueprint in screen.blueprints()]
    for blueprint in (*blueprints_in(routes.__name__), *of_games, *edition.blueprints()):
        app.register_blueprint(blueprint)
    return app
