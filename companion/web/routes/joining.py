"""From a QR code or a typed code to a seat."""

import time

import qrcode
from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue

from ...games.interface import Player, Problem
from ...tables import seating
from ...tables.info import TableInfo
from ...tables.table import Notice, Table
from ..access import Role, at_table, me, my_role
from ..errors import status_of
from ..guards import Forbidden, Missing
from ..rates import TooOften
from ..site import site
from ..views import render_at
from ..visitor import visitor
from .home import home_page

blueprint = Blueprint("joining", __name__)


@blueprint.get("/j")
@blueprint.get("/j/<code>")
def join(code: str | None = None) -> ResponseReturnValue:
    address, guesses = request.remote_addr or "", site().rates.wrong_codes
    try:
        guesses.spend(address)
        table = site().hall.table_with_code(code or request.args.get("code", ""))
        if table is None:
            raise Missing("join.wrong_code")
        guesses.refund(address)
        with table.lock:
            if my_role(table) is Role.STRANGER:
                _admit(table)
            return redirect(f"/t/{table.info.id}/{'' if me(table) else 'seat'}", 303)
    except (Missing, TooOften) as problem:
        return home_page(code=problem), status_of(problem)


def _admit(table: Table) -> None:
    if table.deleted:
        raise Missing("join.wrong_code")
    if table.info.locked:
        raise Forbidden("table.locked")
    table.update(seating.admit(table.info, visitor().device, time.time()))


@blueprint.get("/t/<table_id>/seat")
@at_table(Role.WATCHER)
def seat_page(table: Table) -> str:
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
            notice = Notice("notice.took_seat", {"who": person}) if person in table.info.people else None
            table.update(seating.sit(info, visitor().device, person, time.time()), notice)
    except Problem as problem:
        return _seat_page(table, problem), status_of(problem)
    return redirect(f"/t/{table.info.id}/", 303)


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


@blueprint.get("/t/<table_id>/qr.svg")
@at_table(Role.WATCHER)
def qr_code(table: Table) -> Response:
    url = site().addresses.join_url(table.info)
    if url is None:
        raise Missing("join.unreachable")
    code = qrcode.QRCode(border=4)
    code.add_data(url)
    rows = code.get_matrix()
    # Drawn here for crisp edges, which the library's own SVG lacks at small sizes.
    path = "".join(f"M{x} {y}.5h1" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(rows)} {len(rows)}" shape-rendering="crispEdges">'
        f'<rect width="100%" height="100%" fill="#fff"/><path stroke="#000" d="{path}"/></svg>'
    )
    return Response(svg, mimetype="image/svg+xml")
