"""Try it: choosing a game, and opening its sample table."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...play.samples import Sample
from ...tables.refusals import Missing
from ..guards.visitor import visitor
from ..site import site

blueprint = Blueprint("sample", __name__, url_prefix="/try")


def _samples() -> dict[str, Sample]:
    return {game_id: screen.sample for game_id, screen in site().screens.items() if screen.sample}


@blueprint.get("")
def choose() -> str:
    return render_template("try.html", games=list(_samples()))


@blueprint.post("")
def open_table() -> ResponseReturnValue:
    game_id = request.form.get("game", "")
    if (sample := _samples().get(game_id)) is None:
        raise Missing("guard.no_game")
    table = site().samples.open(visitor().device, game_id, sample)
    return redirect(url_for("play.page", table_id=table.info.id), 303)
