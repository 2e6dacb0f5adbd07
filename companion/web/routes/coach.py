"""Turning the coach on and off."""

from flask import Blueprint, Response, request
from msgspec.structs import replace

from ...play.table import Table
from ..guards.access import Role, at_table
from ..views.render import done

blueprint = Blueprint("coach", __name__, url_prefix="/t/<table_id>")


@blueprint.post("/coach")
@at_table(Role.PLAYER)
def choose(table: Table) -> Response:
    table.update(replace(table.info, coached="on" in request.form, walkthrough=None))
    return done(table)
