"""Setting up a game, starting it, and starting another."""

import time

from flask import Blueprint, Response, request

from ...games import GAMES
from ...games.interface import Term
from ...play import lobby
from ...play.table import Table
from ..guards import forms
from ..guards.access import at_table
from ..views.render import carry_out

QUARTER_HOUR = 900
HOURS_AHEAD = 8

blueprint = Blueprint("lobby", __name__, url_prefix="/t/<table_id>")


@blueprint.post("/plan")
@at_table()
def plan(table: Table) -> Response:
    if "draw" in request.form:
        return carry_out(table, lobby.DrawFirst())
    options = forms.options(GAMES[table.info.game_id])
    return carry_out(table, lobby.SetUp(request.form.get("game"), options, request.form.get("first")))


@blueprint.post("/players")
@at_table()
def choose_players(table: Table) -> Response:
    return carry_out(table, lobby.ChoosePlayers(request.form.getlist("playing")))


@blueprint.post("/headcount")
@at_table()
def set_headcount(table: Table) -> Response:
    return carry_out(table, lobby.SetHeadcount(request.form.get("count", 0, int)))


@blueprint.app_template_global()
def finish_times(chosen: float | None) -> list[int]:
    """The quarter hours ahead, which are quarter hours in every time zone."""
    first = (int(time.time()) // QUARTER_HOUR + 1) * QUARTER_HOUR
    return sorted({*range(first, first + HOURS_AHEAD * 3600, QUARTER_HOUR), *([int(chosen)] if chosen else [])})


@blueprint.post("/finish")
@at_table()
def set_finish(table: Table) -> Response:
    latest = int(time.time()) + (HOURS_AHEAD + 1) * 3600
    at = forms.number("at", Term("lobby.finish_by"), 1, latest) if request.form.get("at") else None
    return carry_out(table, lobby.SetFinish(at))


@blueprint.post("/order")
@at_table()
def reorder(table: Table) -> Response:
    return carry_out(table, lobby.ChooseOrder(request.form.getlist("order")))


@blueprint.post("/direction")
@at_table()
def set_direction(table: Table) -> Response:
    way = "clockwise" if request.form.get("direction") == "clockwise" else "counter_clockwise"
    return carry_out(table, lobby.ChooseSetting("direction", way))


@blueprint.post("/coach")
@at_table()
def set_coach(table: Table) -> Response:
    return carry_out(table, lobby.SetCoach("on" in request.form))


@blueprint.post("/start")
@at_table()
def start(table: Table) -> Response:
    return carry_out(table, lobby.Start())


@blueprint.post("/again")
@at_table()
def again(table: Table) -> Response:
    return carry_out(table, lobby.Again(to_lobby="lobby" in request.form))


@blueprint.post("/unstart")
@at_table()
def unstart(table: Table) -> Response:
    return carry_out(table, lobby.Unstart())


@blueprint.post("/back")
@at_table()
def back_to_last_game(table: Table) -> Response:
    return carry_out(table, lobby.BackToLastGame())
