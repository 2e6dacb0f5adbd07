"""The front door: the home page, and making a table."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...groups.new_night import regulars_at
from ...groups.roster import Access, Group, Regular
from ...play.groups import last_table_of
from ...play.new_tables import Making, NewTable, NewTableFor, make_table
from ...play.remaking import make_or_remake
from ...tables.info import TableInfo
from ..guards import forms
from ..guards.groups import my_groups
from ..guards.rates import network_of
from ..guards.visitor import visitor
from ..site import site
from ..views.errors import status_of
from ..views.table_view import TableView

GROUPS_AT_HOME = 3
TABLES_AT_HOME = 8

blueprint = Blueprint("home", __name__)
blueprint.add_app_template_global(forms.form_id)


@blueprint.get("/")
def home() -> str:
    return home_page()


def home_page(**problems: Problem) -> str:
    """`problems` go beside the forms that they are about."""
    store, groups = site().store, my_groups()
    device = None if visitor().device in store.owners else visitor().device
    return render_template(
        "home.html",
        tables=[TableView.of(info) for info in store.latest_tables(device, TABLES_AT_HOME)],
        table_count=store.table_count(device),
        groups={group: _last_time(group) for group in groups[:GROUPS_AT_HOME]},
        more_groups=groups[GROUPS_AT_HOME:],
        kept=[group for group in groups if group.access is Access.KEEPER],
        is_owner=device is None,
        problems=problems,
    )


def _last_time(group: Group) -> list[Regular]:
    roster, last = site().store.groups.roster(group.id), last_table_of(site().store, group.id, visitor().device)
    return regulars_at(roster, last) if last else site().store.groups.regulars(group.id).offered()


@blueprint.post("/tables", endpoint="make_table")
def make_one_off() -> ResponseReturnValue:
    game, name, count = request.form.get("game", ""), request.form.get("name", ""), request.form.get("count", type=int)
    try:
        return go_to_new_table(NewTable(game, name) if count is None else NewTableFor(game, name, count))
    except Problem as problem:
        return home_page(table=problem), status_of(problem)


def go_to_new_table(command: Making) -> ResponseReturnValue:
    site().rates.new_tables.spend(network_of(request.remote_addr))
    made = make_or_remake(site().tables, forms.actor(), command, request.form.get("id", ""))
    return redirect(url_for("play.page", table_id=made.id), 303)


def new_table(command: Making, upload: bytes = b"") -> TableInfo:
    site().rates.new_tables.spend(network_of(request.remote_addr))
    return make_table(site().store, forms.actor(upload), command)
