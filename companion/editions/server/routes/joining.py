"""From a QR code or a typed code to a table."""

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ....play.command import Actor
from ....play.seats import Join
from ....play.submit import submit
from ....play.table import Table
from ....tables.refusals import Missing
from ....web.guards.access import Role, at_table, me, my_role
from ....web.guards.rates import TooOften, network_of
from ....web.guards.visitor import visitor
from ....web.routes.home import home_page
from ....web.site import site
from ....web.views.errors import status_of
from ....web.views.render import render_at, wake
from ..edition import server
from ..qr import qr_picture

blueprint = Blueprint("joining", __name__)


@blueprint.get("/j")
@blueprint.get("/j/<code>")
def join(code: str | None = None) -> ResponseReturnValue:
    address, guesses = network_of(request.remote_addr), site().rates.wrong_codes
    try:
        guesses.spend(address)
        table = site().tables.table_with_code(code := code or request.args.get("code", ""))
        if table is None:
            raise Missing("join.wrong_code")
        guesses.refund(address)
        with table.lock:
            submit(table, Actor(visitor().device), Join(code))
            return redirect(url_for("play.page" if me(table) else "seat.page", table_id=table.info.id), 303)
    except (Missing, TooOften) as problem:
        return home_page(code=problem), status_of(problem)


@blueprint.get("/t/<table_id>/sheet/qr")
@at_table()
def invitation(table: Table) -> str:
    return invitation_sheet(table)


def invitation_sheet(table: Table) -> str:
    wake(table)
    addresses = server().addresses
    may_choose = my_role(table) is Role.HOST and not addresses.public_url
    return render_at(table, "server/invitation.html", interfaces=addresses.interfaces() if may_choose else [])


@blueprint.get("/t/<table_id>/qr.svg")
@at_table()
def qr_code(table: Table) -> Response:
    url = server().join_url(table.info)
    if url is None:
        raise Missing("join.unreachable")
    return qr_picture(url)
