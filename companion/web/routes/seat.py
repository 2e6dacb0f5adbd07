"""Taking a seat."""

import time

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from ...games.interface import Player, Problem
from ...tables import seating
from ...tables.info import TableInfo
from ...tables.table import Announcement, Table
from ..guards.access import Role, at_table, me
from ..guards.visitor import visitor
from ..views.errors import status_of
from ..views.links import url_for
from ..views.render import render_at

blueprint = Blueprint("seat", __name__)


@blueprint.get("/t/<table_id>/seat")
@at_table(Role.WATCHER)
def page(table: Table) -> str:
    return _seat_page(table)


def _seat_page(table: Table, problem: Problem | None = None) -> str:
    with_phones = {device.person for device in table.info.devices.values()}
    return render_at(table, "seat.html", with_phones=with_phones, problem=problem)


@blueprint.post("/t/<table_id>/seat")
@at_table(Role.WATCHER)
def sit(table: Table) -> ResponseReturnValue:
    try:
        info, person = _chosen_person(table)
        if person != me(table):
            # Anyone with the code can tap any name, so the table is told.
            announcement = Announcement("notice.took_seat", {"who": person}) if person in table.info.people else None
            table.update(seating.sit(info, visitor().device, person, time.time()), announcement)
    except Problem as problem:
        return _seat_page(table, problem), status_of(problem)
    return redirect(url_for("play.page", table_id=table.info.id), 303)


def _chosen_person(table: Table) -> tuple[TableInfo, Player]:
    info, typed = table.info, request.form.get("name", "")
    if "person" in request.form:
        return info, seating.known(info, request.form["person"])
    if (person := seating.named(info, typed)) is None:
        info = seating.add_person(info, typed)
        return info, list(info.people)[-1]
    if person != me(table) and seating.has_phone(info, person):
        raise Problem("name.is_that_you", who=person)
    return info, person
