"""Taking a seat."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...play.command import Command
from ...play.seats import SitAs, SitAsAnimal, SitAsGuest, SitByName
from ...play.submit import submit
from ...play.table import Table
from ...tables import seating
from ...tables.names import name_key
from ..guards import forms
from ..guards.access import at_table
from ..guards.visitor import visitor, voice
from ..views.errors import status_of
from ..views.render import render_at

blueprint = Blueprint("seat", __name__)


@blueprint.get("/t/<table_id>/seat")
@at_table()
def page(table: Table) -> str:
    return _seat_page(table)


def _seat_page(table: Table, problem: Problem | None = None) -> str:
    correcting = None if "other" in request.values else seating.typed_on(table.info, visitor().device)
    animals = seating.free_animals(table.info, visitor().device)
    must_pick = not correcting and seating.is_choice_of_animals(table.info, visitor().device)
    return render_at(table, "seat.html", correcting=correcting, animals=animals, must_pick=must_pick, problem=problem)


@blueprint.post("/t/<table_id>/seat")
@at_table()
def sit(table: Table) -> ResponseReturnValue:
    try:
        command = _read_command(table)
        submit(table, forms.actor(), SitAsGuest(command) if "guest" in request.form else command)
    except Problem as problem:
        return _seat_page(table, problem), status_of(problem)
    return redirect(url_for("play.page", table_id=table.info.id), 303)


def _read_command(table: Table) -> Command:
    form, name, is_someone_else = request.form, request.form.get("name", ""), "other" in request.form
    if "person" in form:
        return SitAs(form["person"], is_someone_else, () if "sure" in form else tuple(table.connected))
    if "animal" in form:
        return SitAsAnimal(form["animal"], name, is_someone_else)
    # Typing an animal is picking it, and gives nobody that name.
    for animal in seating.free_animals(table.info, visitor().device):
        if name_key(voice().name(animal)) == name_key(name):
            return SitAsAnimal(animal, is_someone_else=is_someone_else)
    return SitByName(name, is_someone_else, is_new="new" in form)
