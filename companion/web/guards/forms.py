"""Reading what a form sent."""

import secrets
import unicodedata
from hashlib import sha256
from typing import Any

from flask import request

from ...games.interface import Game, Problem, Term
from ...games.options import option_fields
from ...play.command import Actor
from ...tables.seen import Seen
from ..site import site
from .visitor import visitor


def number(field: str, what: object, least: int, most: int) -> int:
    """A whole number, in either width of digit. `what` names it in the refusal."""
    typed = unicodedata.normalize("NFKC", request.values.get(field, "")).strip()
    if not (typed.isdecimal() and len(typed) < 12 and least <= int(typed) <= most):
        raise Problem("form.number", what=what, least=least, most=most)
    return int(typed)


def actor(upload: bytes = b"") -> Actor:
    """The visitor, with the id made in their browser and the `version` and `seen` of the screen that they tapped."""
    form, device, saw = request.values, visitor().device, None
    if "version" in form:
        game, _, version = form["version"].partition(".")
        if not all(part.isdecimal() and len(part) < 12 for part in (game, version)):
            raise Problem("form.incomplete")
        saw = Seen(int(game), int(version), form.get("seen", ""))
    # The same form with other answers, as after going back, is another post.
    sent = ascii((device, request.path, list(form.lists()))).encode() + upload
    return Actor(device, sha256(sent).hexdigest()[:24] if form.get("id") else "", saw, site().edition.take_room)


def form_id() -> str:
    """For the hidden `id` of a form that is posted without a script."""
    return secrets.token_hex(8)


def options(game: Game[Any]) -> dict[str, Any]:
    """Those of the game's options that the form holds."""
    return {
        field.name: number(field.name, Term(f"{game.id}.option.{field.name}.title"), *field.span)
        if field.span
        else request.form[field.name]
        for field in option_fields(game)
        if field.name in request.form
    }
