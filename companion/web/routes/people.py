"""A table's people: adding, renaming, seating and removing them."""

from flask import Blueprint, Response, request

from ...games.interface import Problem
from ...tables import name_lists, seating
from ...tables.table import Table
from ..guards.access import Role, at_table
from ..views.render import done, render_at, sheet

blueprint = Blueprint("people", __name__, url_prefix="/t/<table_id>")


@blueprint.post("/people")
@at_table(Role.PLAYER)
def add(table: Table) -> Response:
    post_id = request.form.get("id", "")
    if not post_id or post_id not in table.recent_posts:
        table.update(name_lists.add_people(table.info, request.form.get("name", "")))
        table.recent_posts.append(post_id)
    return sheet(render_at(table, "sheets/people.html", adding=True))


@blueprint.post("/people/<person>")
@at_table(Role.PLAYER)
def change(table: Table, person: str) -> Response:
    info, player = table.info, seating.known(table.info, person)
    if "remove" in request.form:
        if any(player in table.log_of(game).named for game in reversed(info.games)):
            raise Problem("table.has_played", who=player)
        # The announcement may name them.
        table.announcement = None
        info = seating.remove_person(info, player)
    elif "playing" in request.form:
        others = set(info.playing) - {player}
        info = seating.set_playing(info, others | {player} if request.form["playing"] == "yes" else others)
    else:
        info = seating.rename(info, player, request.form.get("name", ""))
    table.update(info)
    return done(table)


@blueprint.post("/order")
@at_table(Role.PLAYER)
def reorder(table: Table) -> Response:
    tapped = [seating.known(table.info, person) for person in request.form.getlist("order")]
    table.update(seating.reorder(table.info, [*tapped, *table.info.playing]))
    return done(table)
