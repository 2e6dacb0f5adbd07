"""The front door: the home page, and making a table."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...groups.new_night import regulars_at
from ...groups.roster import Access, Group, Regular, Roster
from ...tables import name_lists, seating
from ...tables.info import TableInfo
from ..guards.groups import my_groups
from ..guards.visitor import visitor
from ..site import site
from ..views.errors import status_of
from ..views.group_pages import last_table_of
from ..views.once import form_id, table_once
from ..views.table_view import TableView

GROUPS_AT_HOME = 3
TABLES_AT_HOME = 8

blueprint = Blueprint("home", __name__)
blueprint.add_app_template_global(form_id)


@blueprint.get("/")
def home() -> str:
    return home_page()


def home_page(**problems: Problem) -> str:
    """`problems` go beside the forms that they are about."""
    tables, groups = site().tables, my_groups()
    device = None if visitor().device in tables.owners else visitor().device
    return render_template(
        "home.html",
        tables=[TableView.of(info) for info in tables.store.latest_tables(device, TABLES_AT_HOME)],
        table_count=tables.store.table_count(device),
        groups={group: _last_time(group) for group in list(groups)[:GROUPS_AT_HOME]},
        more_groups=list(groups)[GROUPS_AT_HOME:],
        kept=[group for group, access in groups.items() if access is Access.KEEPER],
        problems=problems,
    )


def _last_time(group: Group) -> list[Regular]:
    last = last_table_of(group)
    with site().tables.store.connection() as db:
        roster = Roster(db, group.id)
        return regulars_at(roster, last) if last else roster.present


@blueprint.post("/tables")
def make_table() -> ResponseReturnValue:
    try:
        info = table_once(request.form.get("game", ""), lambda empty: site().tables.store.save(with_host(empty)))
    except Problem as problem:
        return home_page(table=problem), status_of(problem)
    return redirect(url_for("play.page", table_id=info.id), 303)


def with_host(empty: TableInfo) -> TableInfo:
    """Seat whoever is making the table. If they typed several names, theirs is the first."""
    if not (typed := request.form.get("name", "").strip()):
        return empty
    info = name_lists.add_people(empty, typed)
    return seating.sit(info, visitor().device, next(iter(info.people)), info.created)
