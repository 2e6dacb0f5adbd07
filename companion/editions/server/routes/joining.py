"""From a QR code or a typed code to a table."""

import time

import qrcode
from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ....play.table import Table
from ....tables import seating
from ....web.guards.access import Role, at_table, me, my_role
from ....web.guards.checks import Forbidden, Missing
from ....web.guards.rates import TooOften
from ....web.guards.visitor import visitor
from ....web.routes.home import home_page
from ....web.site import site
from ....web.views.errors import status_of
from ....web.views.render import render_at
from ..edition import server

blueprint = Blueprint("joining", __name__)


@blueprint.get("/j")
@blueprint.get("/j/<code>")
def join(code: str | None = None) -> ResponseReturnValue:
    address, guesses = request.remote_addr or "", site().rates.wrong_codes
    try:
        guesses.spend(address)
        table = site().tables.table_with_code(code or request.args.get("code", ""))
        if table is None:
            raise Missing("join.wrong_code")
        guesses.refund(address)
        with table.lock:
            if my_role(table) is Role.STRANGER:
                _admit(table)
            return redirect(url_for("play.page" if me(table) else "seat.page", table_id=table.info.id), 303)
    except (Missing, TooOften) as problem:
        return home_page(code=problem), status_of(problem)


def _admit(table: Table) -> None:
    if table.deleted:
        raise Missing("join.wrong_code")
    if table.info.locked:
        raise Forbidden("table.locked")
    table.update(seating.admit(table.info, visitor().device, time.time()))


@blueprint.get("/t/<table_id>/sheet/qr")
@at_table(Role.WATCHER)
def invitation(table: Table) -> str:
    return invitation_sheet(table)


def invitation_sheet(table: Table) -> str:
    addresses = server().addresses
    may_choose = my_role(table) is Role.HOST and not addresses.public_url
    return render_at(table, "server/invitation.html", interfaces=addresses.interfaces() if may_choose else [])


@blueprint.get("/t/<table_id>/qr.svg")
@at_table(Role.WATCHER)
def qr_code(table: Table) -> Response:
    url = server().join_url(table.info)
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
