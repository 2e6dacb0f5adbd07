"""Opening a memory game's log: notes, and the review."""

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue

from ...play.memory import OpenReview, SetNotes
from ...play.submit import submit
from ...play.table import Table
from ..guards import forms
from ..guards.access import at_table
from ..views.errors import go_to
from ..views.render import carry_out

blueprint = Blueprint("memory", __name__, url_prefix="/t/<table_id>")


@blueprint.post("/notes")
@at_table()
def set_notes(table: Table) -> Response:
    return carry_out(table, SetNotes(request.form.get("notes") == "on"))


@blueprint.post("/games/<int:number>/final")
@at_table()
def open_review(table: Table, number: int) -> ResponseReturnValue:
    submit(table, forms.actor(), OpenReview(number))
    return go_to(url_for("story.story", table_id=table.info.id, number=number))
