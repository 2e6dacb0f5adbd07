"""A table's people: adding, renaming, seating and removing them."""

from flask import Blueprint, Response, request

from ...play import people
from ...play.submit import submit
from ...play.table import Table
from ...tables.faces import ANIMALS, taken_faces
from ..guards import forms
from ..guards.access import at_table
from ..views.render import carry_out, render_at, sheet

blueprint = Blueprint("people", __name__, url_prefix="/t/<table_id>")
blueprint.add_app_template_global(taken_faces)
blueprint.add_app_template_global(lambda: ANIMALS, "animals")


@blueprint.post("/people")
@at_table()
def add(table: Table) -> Response:
    submit(table, forms.actor(), people.AddPeople(request.form.get("name", ""), "whole" in request.form))
    return sheet(render_at(table, "sheets/people.html", adding=True))


@blueprint.post("/people/<person>")
@at_table()
def change(table: Table, person: str) -> Response:
    form, was = request.form, request.form.get("was")
    if "remove" in form:
        return carry_out(table, people.RemovePerson(person, was))
    if "guest" in form:
        return carry_out(table, people.SetGuest(person, was, form["guest"] == "yes"))
    if "playing" in form:
        return carry_out(table, people.SetPlaying(person, was, form["playing"] == "yes"))
    rename = people.Rename(person, was, form.get("name", ""), form["same"] == "yes" if "same" in form else None)
    try:
        return carry_out(table, rename)
    except people.WhoIsMeant as question:
        return sheet(render_at(table, "groups/who_is_meant.html", asked=rename, regular=question.facts["old"]))


@blueprint.post("/people/<person>/face")
@at_table()
def choose_face(table: Table, person: str) -> Response:
    return carry_out(table, people.ChooseFace(person, request.form.get("face", "")))
