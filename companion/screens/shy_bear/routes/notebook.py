"""The private notebook. The whole table is told who has it, and only that person's own device sees inside."""

from flask import Blueprint, Response, request

from ....games.interface import Player
from ....games.shy_bear.notebook import Notebook
from ....play.submit import submit
from ....play.table import Table
from ....web.guards import forms
from ....web.guards.access import at_table
from ....web.guards.visitor import visitor, voice
from ....web.views.render import carry_out, render_at, screen_of, sheet
from ..commands import GrantNotebook, MarkRefused, WriteMark, game_in_play, notebook_holder, notebook_on
from ..marks import StoredMarks
from ..notebook import NotebookPage

blueprint = Blueprint("notebook", __name__, url_prefix="/t/<table_id>/notebook")
blueprint.add_app_template_global(notebook_holder)


@blueprint.post("/grant")
@at_table()
def grant(table: Table) -> Response:
    """`person` is an id and, for any but the first phone in their seat, its number."""
    person, _, phone = request.form.get("person", "").partition(" ")
    before, number = Player(request.form.get("before", "")), int(phone) if phone.isdecimal() and len(phone) < 4 else 0
    return carry_out(table, GrantNotebook(Player(person) or None, before or None, number))


@blueprint.get("")
@at_table()
def page(table: Table) -> str:
    return _render(table, request.args.get("at"))


@blueprint.post("")
@at_table()
def mark(table: Table) -> Response:
    """`mark` or `rub_out` is a sighting's id and a card."""
    sighting, _, card = (request.form.get("mark") or request.form.get("rub_out", "")).partition(" ")
    try:
        submit(table, forms.actor(), WriteMark(sighting, card, rubs_out="rub_out" in request.form))
    except MarkRefused as refusal:
        # In the notebook itself rather than a notice, so that the mark to blame can be rubbed out there and then.
        return sheet(_render(table, refusal.sighting, refusal), 422)
    return sheet(_render(table, sighting))


def _render(table: Table, at: str | None, refusal: MarkRefused | None = None) -> str:
    """Anyone but its holder is shown what a notebook is, and whose."""
    game_in_play(table)
    if (owner := notebook_on(table.info, visitor().device)) is None:
        return render_at(table, "shy_bear/sheets/handicap.html")
    stored, say = StoredMarks(table, visitor().device, owner), screen_of(table, voice()).say
    book = NotebookPage(stored, Notebook(stored.timeline, stored.read()), table.log, owner, say)
    against = book.lines(refusal.against if refusal else ())
    return render_at(
        table, "shy_bear/notebook.html", book=book, asking=book.asking(at), problem=refusal, against=against
    )
