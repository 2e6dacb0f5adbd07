"""What only a table's host may do."""

import time

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from ...games.interface import Problem
from ...tables import seating
from ...tables.table import Notice, Table
from ..access import Role, at_table
from ..errors import go_to
from ..site import site
from ..views import render_at, sheet
from ..visitor import visitor

blueprint = Blueprint("hosting", __name__, url_prefix="/t/<table_id>/host")


@blueprint.get("")
@at_table(Role.HOST)
def host_sheet(table: Table) -> Response:
    return _host_sheet(table)


def _host_sheet(table: Table) -> Response:
    return sheet(render_at(table, "host/host.html", this_device=visitor().device, now=time.time()))


@blueprint.post("/lock")
@at_table(Role.HOST)
def lock(table: Table) -> Response:
    table.update(replace(table.info, locked=request.form.get("locked") == "yes"))
    return _host_sheet(table)


@blueprint.post("/address")
@at_table(Role.HOST)
def choose_address(table: Table) -> Response:
    address = request.form.get("address")
    if address not in [interface.address for interface in site().addresses.interfaces()]:
        raise Problem("host.no_such_address")
    table.update(replace(table.info, address=address))
    return sheet(render_at(table, "sheets/qr.html"))


@blueprint.post("/remove")
@at_table(Role.HOST)
def remove_device(table: Table) -> Response:
    device = request.form.get("device", "")
    if device in table.info.devices and device != visitor().device:
        table.update(seating.remove_device(table.info, device, site().hall.new_code()), Notice("notice.removed", {}))
    return _host_sheet(table)


@blueprint.get("/delete")
@at_table(Role.HOST)
def ask_before_deleting(table: Table) -> str:
    return render_at(table, "host/delete.html")


@blueprint.post("/delete")
@at_table(Role.HOST)
def delete(table: Table) -> ResponseReturnValue:
    site().hall.delete(table)
    return go_to("/")
