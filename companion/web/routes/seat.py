"""Taking a seat."""

import time

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...games.interface import Player, Problem
from ...play.table import Announcement, Table
from ...tables import seating
from ..guards.access import Role, at_table, me
from ..guards.visitor import visitor
from ..views.errors import status_of
from ..views.render import render_at

blueprint = Blueprint("seat", __name__)


@blueprint.get("/t/<table_id>/seat")
@at_table(Role.WATCHER)
def page(table: Table) -> str:
    return _seat_page(table)


def _seat_page(table: Table, problem: Problem | None = None) -> str:
    with_phones = {device.person for device in table.info.devices.values()}
    return render_at(table, "seat.html", with_phones=with_phones, correcting=_correcting(table), problem=problem)


def _correcting(table: Table) -> Player | None:
    """Whom this device made by typing a name, unless it has asked to sit as someone else."""
    device = table.info.devices.get(visitor().device)
    return device.person if device and device.named and "other" not in request.values else None


@blueprint.post("/t/<table_id>/seat")
@at_table(Role.WATCHER)
def sit(table: Table) -> ResponseReturnValue:
    try:
        if "person" in request.form:
            _sit_as(table, seating.known(table.info, request.form["person"]))
        else:
            _sit_by_name(table, request.form.get("name", ""))
    except Problem as problem:
        return _seat_page(table, problem), status_of(problem)
    return redirect(url_for("play.page", table_id=table.info.id), 303)


def _sit_as(table: Table, person: Player) -> None:
    if person == me(table):
        return
    mistake = _correcting(table)
    info = seating.sit(table.info, visitor().device, person, time.time())
    # They typed a name, went back, and found themselves listed after all.
    if mistake and not seating.has_phone(info, mistake) and not table.has_played(mistake):
        info = seating.remove_person(info, mistake)
    # Anyone with the code can tap any name, so the table is told.
    table.update(info, Announcement("notice.took_seat", {"who": person}))


def _sit_by_name(table: Table, typed: str) -> None:
    holder = seating.named(table.info, typed)
    if holder not in (None, me(table)):
        raise Problem("name.is_that_you", who=holder)
    if person := _correcting(table):
        table.update(seating.rename(table.info, person, typed))
    elif holder is None:
        info = seating.add_person(table.info, typed)
        table.update(seating.sit(info, visitor().device, list(info.people)[-1], time.time(), named=True))
