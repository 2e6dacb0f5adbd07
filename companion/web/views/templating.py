"""The template environment, and what every template may use."""

import re
from collections.abc import Callable, Mapping, MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask, request
from flask.templating import Environment
from jinja2 import FileSystemLoader, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.exceptions import SecurityError
from jinja2.ext import Extension
from markupsafe import Markup, escape

from ...games import GAMES
from ...games.interface import Term
from ...games.options import option_fields
from ...rulebook import books, rulings
from ..guards.access import Role
from ..guards.visitor import visitor, voice
from .assets import asset_url, folders
from .screen import Screen, moves_attribute

REMEMBERED = 4096


class _Unindented(Extension):
    """Templates are indented for their readers. Phones need not be sent that."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^[ ]+", "", source)


def escaped(value: object) -> Markup:
    """MarkupSafe's own copies what is markup already, and most of a live view is."""
    return value if type(value) is Markup else escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """A plain call. Jinja's own first asks each function whether it wants the context. None of ours does."""
        self.visit(node.node, frame)
        self.write("(*()")  # Since each argument is written with a comma before it.
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class _Templates(Environment):
    """A view keeps the table, the log and the state under private names, which a template cannot reach."""

    code_generator_class = _Compiler

    def getattr(self, obj: Any, attribute: str) -> Any:
        if attribute[0] == "_":
            raise SecurityError(f"{attribute} is private")
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getitem(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(argument, str) and argument.startswith("_"):
            raise SecurityError(f"{argument} is private")
        return super().getitem(obj, argument)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """A plain dict. Jinja's own ChainMap is slow to copy, and is copied for every render and include."""
        return {**self.globals, **(d or {})}


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro that is imported without context, and so has only its arguments to go by. They must be hashable."""
    return lru_cache(maxsize=REMEMBERED, typed=True)(macro)


def face(number: int) -> Markup:
    """A person's animal, from `table.faces`. Its class also sets their colour, `--face`."""
    return Markup(f'<i class="face f{number}"></i>')


def install(app: Flask, screens: Mapping[str, type[Screen]]) -> None:
    app.jinja_environment = _Templates
    loader = FileSystemLoader(folders("templates", screens))
    app.jinja_options = {"trim_blocks": True, "extensions": [_Unindented], "loader": loader, "cache_size": -1}
    # Flask's `g` holds the table itself, and a shared view must not depend on the request.
    for name in ("g", "request", "session", "config"):
        del app.jinja_env.globals[name]
    del app.jinja_env.filters["attr"]
    app.template_context_processors[None] = [lambda: {"request": request, "say": voice(), "token": visitor().token}]
    app.jinja_env.globals.update(
        asset=asset_url,
        face=face,
        remembered=remembered,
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
