"""The private notebook. The whole table is told who has it, and only the device that it agreed on sees inside."""

from flask import Blueprint, Response, g, request

from ....games.interface import Player
from ....games.shy_bear.notebook import Notebook
from ....play.submit import submit
from ....play.table import Table
from ....tables.refusals import Forbidden
from ....web.guards import forms
from ....web.guards.access import at_table
from ....web.guards.visitor import visitor, voice
from ....web.views.render import carry_out, render_at, screen_of, sheet
from ..commands import GrantNotebook, MarkRefused, WriteMark, game_in_play, is_shared, notebook_holder, notebook_on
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


@blueprint.get("/look")
@at_table()
def look(table: Table) -> str:
    """What a shared phone shows only while a button is held."""
    if (book := my_notebook()) is None:
        raise Forbidden("shy_bear.notebook.not_yours")
    return render_at(table, "shy_bear/notebook/look.html", book=book)


@blueprint.app_template_global()
def my_notebook() -> NotebookPage | None:
    """The one that opens on the visitor's device."""
    table, device = g.table, visitor().device
    game_in_play(table)
    if (owner := notebook_on(table.info, device)) is None:
        return None
    stored, say = StoredMarks(table, device, owner), screen_of(table, voice()).say
    notebook = Notebook(stored.timeline, stored.read())
    return NotebookPage(stored, notebook, table.log, owner, say, is_shared=is_shared(table.info, owner, device))


def _render(table: Table, at: str | None, refusal: MarkRefused | None = None) -> str:
    """Any other device is shown what a notebook is, and whose."""
    if (book := my_notebook()) is None:
        return render_at(table, "shy_bear/sheets/handicap.html")
    template, against = "shared" if book.is_shared else "own", book.lines(refusal.against if refusal else ())
    return render_at(
        table, f"shy_bear/notebook/{template}.html", book=book, asking=book.asking(at), problem=refusal, against=against
    )
