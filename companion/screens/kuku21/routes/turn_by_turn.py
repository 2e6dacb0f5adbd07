"""Logging results only, or turn by turn."""

from flask import Blueprint, Response, request
from msgspec.structs import replace

from ....play.table import Table
from ....web.guards.access import Role, at_table
from ....web.views.render import done

blueprint = Blueprint("turn_by_turn", __name__, url_prefix="/t/<table_id>")


@blueprint.post("/way")
@at_table(Role.PLAYER)
def choose(table: Table) -> Response:
    table.update(replace(table.info, turn_by_turn=request.form.get("way") == "turns"))
    return done(table)
