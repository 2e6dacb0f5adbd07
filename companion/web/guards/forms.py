"""Reading what a form sent."""

import unicodedata
from typing import Any

from flask import request

from ...games.interface import Game, Problem, Term
from ...games.options import option_fields
from ...tables.posts import Post
from .visitor import visitor


def number(field: str, what: object, least: int, most: int) -> int:
    """A whole number, in either width of digit. `what` names it in the refusal."""
    typed = unicodedata.normalize("NFKC", request.values.get(field, "")).strip()
    if not (typed.isdecimal() and len(typed) < 12 and least <= int(typed) <= most):
        raise Problem("form.number", what=what, least=least, most=most)
    return int(typed)


def post() -> Post:
    """The id made in the browser, and the version (game number, dot, entry count) that the entry was begun on."""
    post_id = request.form.get("id", "")
    game, _, version = request.form.get("version", "").partition(".")
    if not (0 < len(post_id) <= 64 and all(part.isdecimal() and len(part) < 12 for part in (game, version))):
        raise Problem("form.incomplete")
    return Post(post_id, visitor().device, int(game), int(version))


def options(game: Game[Any]) -> dict[str, Any]:
    """Those of the game's options that the form holds."""
    return {
        field.name: number(field.name, Term(f"{game.id}.option.{field.name}.title"), *field.span)
        if field.span
        else request.form[field.name]
        for field in option_fields(game)
        if field.name in request.form
    }
