"""Choosing a face."""

from flask import Blueprint, Response, request

from ...games.interface import Problem
from ...play.table import Table
from ...tables import seating
from ...tables.faces import ANIMALS, choose_face, taken_faces
from ..guards.access import Role, at_table
from ..views.render import done

blueprint = Blueprint("faces", __name__, url_prefix="/t/<table_id>")
blueprint.add_app_template_global(taken_faces)
blueprint.add_app_template_global(lambda: ANIMALS, "animals")


@blueprint.post("/people/<person>/face")
@at_table(Role.PLAYER)
def choose(table: Table, person: str) -> Response:
    if (animal := request.form.get("face")) not in ANIMALS:
        raise Problem("form.incomplete")
    table.update(choose_face(table.info, seating.known(table.info, person), ANIMALS.index(animal)))
    return done(table)
