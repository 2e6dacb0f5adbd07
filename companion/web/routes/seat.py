"""Taking a seat."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...play.command import Command
from ...play.seats import SitAs, SitByName
from ...play.submit import submit
from ...play.table import Table
from ...tables import seating
from ..guards import forms
from ..guards.access import at_table
from ..guards.visitor import visitor
from ..views.errors import status_of
from ..views.render import render_at

blueprint = Blueprint("seat", __name__)


@blueprint.get("/t/<table_id>/seat")
@at_table()
def page(table: Table) -> str:
    return _seat_page(table)


def _seat_page(table: Table, problem: Problem | None = None) -> str:
    correcting = None if "other" in request.values else seating.typed_on(table.info, visitor().device)
    return render_at(table, "seat.html", correcting=correcting, problem=problem)


@blueprint.post("/t/<table_id>/seat")
@at_table()
def sit(table: Table) -> ResponseReturnValue:
    form, is_someone_else = request.form, "other" in request.form
    command: Command = SitByName(form.get("name", ""), is_someone_else)
    if "person" in form:
        command = SitAs(form["person"], is_someone_else, () if "sure" in form else tuple(table.connected))
    try:
        submit(table, forms.actor(), command)
    except Problem as problem:
        return _seat_page(table, problem), status_of(problem)
    return redirect(url_for("play.page", table_id=table.info.id), 303)
