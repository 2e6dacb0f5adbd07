"""Setting up a game, starting it, and starting another."""

from flask import Blueprint, Response, request

from ...games import GAMES
from ...play import lobby
from ...play.table import Table
from ..guards import forms
from ..guards.access import at_table
from ..views.render import carry_out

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


@blueprint.post("/order")
@at_table()
def reorder(table: Table) -> Response:
    return carry_out(table, lobby.ChooseOrder(request.form.getlist("order")))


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
