"""A game's pictured walkthrough: alone as a page, or at a table with every screen on the same step."""

from itertools import count

from flask import Blueprint, Response, render_template, request
from msgspec.structs import replace

from ...games import GAMES
from ...games.interface import Problem, Term
from ...play.table import Table
from ...words.phrases import catalog
from ..guards import forms
from ..guards.access import Role, at_table
from ..guards.checks import Missing
from ..views.render import done

blueprint = Blueprint("walkthrough", __name__)


@blueprint.app_template_global()
def walkthrough_steps(game_id: str) -> int:
    """A game has a step for each phrase `<id>.walkthrough.<n>.title`, counting from 1."""
    return next(n for n in count() if f"{game_id}.walkthrough.{n + 1}.title" not in catalog())


@blueprint.get("/rules/<game:game_id>/walkthrough")
def page(game_id: str) -> str:
    if not (last := walkthrough_steps(game_id)):
        raise Missing("guard.no_page")
    step = min(max(request.args.get("step", 1, type=int), 1), last)
    return render_template("walkthrough/page.html", game=GAMES[game_id], step=step)


@blueprint.post("/t/<table_id>/walkthrough")
@at_table(Role.PLAYER)
def go(table: Table) -> Response:
    """From step `at` to step `to`, where 0 is the lobby. A tap on a step that the table has left moves nothing."""
    info = table.info
    if not info.plan:
        raise Problem("table.already_started")
    last = walkthrough_steps(info.game_id)
    at, to = (forms.number(field, Term("walkthrough.title"), 0, 99) for field in ("at", "to"))
    if to == 0 or at == min(info.walkthrough or 0, last):
        table.update(replace(info, walkthrough=min(to, last) or None))
    return done(table)
