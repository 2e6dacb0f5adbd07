"""A game's pictured walkthrough: alone as a page, or at a table with every screen on the same step."""

from itertools import count

from flask import Blueprint, Response, render_template, request

from ...games import GAMES
from ...play.lobby import TurnWalkthrough
from ...play.table import Table
from ...tables.refusals import Missing
from ...words.phrases import catalog
from ..guards.access import at_table
from ..views.render import carry_out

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
@at_table()
def go(table: Table) -> Response:
    at, to = (request.form.get(field, 0, int) for field in ("at", "to"))
    return carry_out(table, TurnWalkthrough(at, to, walkthrough_steps(table.info.game_id)))
