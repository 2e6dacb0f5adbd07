"""A table's people: adding, renaming, seating and removing them."""

from flask import Blueprint, Response, request

from ...games.interface import Player, Problem
from ...play.table import Table
from ...tables import lobby, name_lists, seating
from ...tables.refusals import Outdated
from ..guards.access import Role, at_table
from ..guards.current import once, update_as_seen
from ..views.render import done, render_at, sheet

blueprint = Blueprint("people", __name__, url_prefix="/t/<table_id>")


@blueprint.post("/people")
@at_table(Role.PLAYER)
def add(table: Table) -> Response:
    post_id = request.form.get("id", "")[:64]
    if not post_id or post_id not in table.recent_posts:
        # A regular's button gives one name, which may have a comma in it.
        added = seating.add_person if "whole" in request.form else name_lists.add_people
        table.update(added(table.info, request.form.get("name", "")))
        table.recent_posts.append(post_id)
    return sheet(render_at(table, "sheets/people.html", adding=True))


@blueprint.post("/people/<person>")
@at_table(Role.PLAYER)
@once
def change(table: Table, person: str) -> Response:
    if "remove" in request.form and person not in table.info.people:
        return done(table)
    info, player = table.info, seating.known(table.info, person)
    if "remove" in request.form:
        if table.has_played(player):
            raise Problem("table.has_played", who=player)
        info = seating.remove_person(info, player)
    elif "playing" in request.form:
        others, plays = set(info.playing) - {player}, request.form["playing"] == "yes"
        if not plays and _is_dealt_in(table, player):
            raise Outdated("table.already_started")
        info = seating.set_playing(info, others | {player} if plays else others)
    else:
        info = seating.rename(info, player, request.form.get("name", ""))
    if info != table.info:
        # The sheet says whom its sender took this person for.
        if request.form.get("was", table.info.names[player]) != table.info.names[player]:
            raise Outdated("outdated.name", who=player)
        table.update(info)
    return done(table)


def _is_dealt_in(table: Table, player: Player) -> bool:
    if table.info.plan or table.info.games[-1].winners is not None or table.log.frozen:
        return False
    return player in table.log.game.seated(table.log.state)


@blueprint.post("/order")
@at_table(Role.PLAYER)
@once
def reorder(table: Table) -> Response:
    # Someone who has since gone is passed over here, and the change of people is then what the sender is told.
    tapped = [Player(person) for person in request.form.getlist("order") if person in table.info.people]
    update_as_seen(table, lobby.choose_order(table.info, tapped), "stage", "people")
    return done(table)
