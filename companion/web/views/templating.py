"""The template environment, and what every template may use."""

from collections.abc import Mapping
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import FileSystemLoader, Undefined
from jinja2.exceptions import SecurityError
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from ...games import GAMES
from ...games.interface import Term
from ...games.options import option_fields
from ...rulebook import books, rulings
from ..guards.access import Role
from ..guards.visitor import visitor, voice
from .assets import asset_url, folders
from .screen import Screen, moves_attribute


class _Templates(SandboxedEnvironment, Environment):
    """A view keeps the table, the log and the state under private names, which a template cannot reach."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # The sandbox alone would print nothing in its place, and so hide the mistake.
        if attr.startswith("_"):
            raise SecurityError(f"{attr} is private")
        return True


def face(number: int) -> Markup:
    """A person's animal, from `table.faces`. Its class also sets their colour, `--face`."""
    return Markup(f'<i class="face f{number}"></i>')


def install(app: Flask, screens: Mapping[str, type[Screen]]) -> None:
    app.jinja_environment = _Templates
    loader = FileSystemLoader(folders("templates", screens))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "loader": loader}
    # Flask's `g` holds the table itself, and a shared view must not depend on the request.
    for name in ("g", "request", "session", "config"):
        del app.jinja_env.globals[name]
    # Flask hands `g` to each page as well. This covers it.
    app.context_processor(lambda: {"g": Undefined(name="g"), "say": voice(), "token": visitor().token})
    app.jinja_env.globals.update(
        asset=asset_url,
        face=face,
        offers=app.blueprints.__contains__,
        books=books,
        rulings=rulings,
        option_fields=option_fields,
        moves_attribute=moves_attribute,
        GAMES=GAMES,
        SCREENS=screens,
        Role=Role,
        Term=Term,
    )
