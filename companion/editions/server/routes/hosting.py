"""What only a table's host may do."""

import time

from flask import Blueprint, Response, request
from msgspec.structs import replace

from ....games.interface import Problem
from ....play.table import Announcement, Table
from ....tables import seating
from ....tables.refusals import Outdated
from ....web.guards.access import Role, at_table
from ....web.guards.visitor import visitor
from ....web.site import site
from ....web.views.render import render_at, sheet
from ..edition import server
from .joining import invitation_sheet

blueprint = Blueprint("hosting", __name__, url_prefix="/t/<table_id>/host")


@blueprint.get("")
@at_table(Role.HOST)
def host_sheet(table: Table) -> Response:
    return _host_sheet(table)


def _host_sheet(table: Table) -> Response:
    devices = {key: replace(device, private={}) for key, device in table.info.devices.items()}
    return sheet(render_at(table, "server/host.html", devices=devices, this_device=visitor().device, now=time.time()))


@blueprint.post("/lock")
@at_table(Role.HOST)
def lock(table: Table) -> Response:
    table.update(replace(table.info, locked=request.form.get("locked") == "yes"))
    return _host_sheet(table)


@blueprint.post("/address")
@at_table(Role.HOST)
def choose_address(table: Table) -> Response:
    address = request.form.get("address")
    if address not in [interface.address for interface in server().addresses.interfaces()]:
        raise Problem("host.no_such_address")
    table.update(replace(table.info, address=address))
    return sheet(invitation_sheet(table))


@blueprint.post("/remove")
@at_table(Role.HOST)
def remove_device(table: Table) -> Response:
    device = request.form.get("device", "")
    if device in table.info.devices and device != visitor().device:
        # An onlooker may have sat down since the host chose to remove them.
        person = table.info.devices[device].person or ""
        if request.form.get("person", person) != person:
            raise Outdated("outdated.device")
        table.update(
            seating.remove_device(table.info, device, site().tables.new_code()), Announcement("notice.removed", {})
        )
    return _host_sheet(table)
