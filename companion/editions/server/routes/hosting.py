"""What only a table's host may do."""

import time

from flask import Blueprint, Response, request
from msgspec.structs import replace

from ....games.interface import Problem
from ....play.hosting import ChooseAddress, Lock, RemoveDevice
from ....play.submit import submit
from ....play.table import Table
from ....web.guards import forms
from ....web.guards.access import Role, at_table
from ....web.guards.visitor import visitor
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
    submit(table, forms.actor(), Lock(request.form.get("locked") == "yes"))
    return _host_sheet(table)


@blueprint.post("/address")
@at_table(Role.HOST)
def choose_address(table: Table) -> Response:
    address = request.form.get("address", "")
    if address not in [interface.address for interface in server().addresses.interfaces()]:
        raise Problem("host.no_such_address")
    submit(table, forms.actor(), ChooseAddress(address))
    return sheet(invitation_sheet(table))


@blueprint.post("/remove")
@at_table(Role.HOST)
def remove_device(table: Table) -> Response:
    submit(table, forms.actor(), RemoveDevice(request.form.get("device", ""), request.form.get("person")))
    return _host_sheet(table)
