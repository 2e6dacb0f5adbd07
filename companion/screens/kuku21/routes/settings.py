"""How a table plays Kuku21: how it logs, where it keeps the chips, and when it stops."""

from flask import Blueprint, Response, request

from ....play.lobby import ChooseSetting
from ....play.table import Table
from ....web.guards.access import at_table
from ....web.views.render import carry_out
from ..commands import CallLastSet, ChooseChips

blueprint = Blueprint("kuku21_settings", __name__, url_prefix="/t/<table_id>")


@blueprint.post("/logging")
@at_table()
def choose_logging(table: Table) -> Response:
    return carry_out(table, ChooseSetting("turn_by_turn", request.form.get("by") == "turns"))


@blueprint.post("/chips")
@at_table()
def choose_chips(table: Table) -> Response:
    return carry_out(table, ChooseChips(real=request.form.get("kind") == "real"))


@blueprint.post("/last-set")
@at_table()
def call_last_set(table: Table) -> Response:
    return carry_out(table, CallLastSet(request.form.get("set", 0, int), is_last="play_on" not in request.form))
