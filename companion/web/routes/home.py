"""The front door: the home page, and making a table."""

import time

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...tables import seating
from ..guards.visitor import visitor
from ..site import site
from ..views.errors import status_of
from ..views.links import url_for
from ..views.table_view import TableView

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def home() -> str:
    return home_page()


def home_page(**problems: Problem) -> str:
    """`problems` go beside the forms that they are about."""
    tables = [TableView.of(info) for info in site().tables.tables_for(visitor().device)]
    return render_template("home.html", tables=tables, problems=problems)


@blueprint.post("/tables")
def make_table() -> ResponseReturnValue:
    tables, device = site().tables, visitor().device
    try:
        site().rates.new_tables.spend(request.remote_addr or "")
        info = tables.new_table(device, request.form.get("game", ""))
        if name := request.form.get("name", "").strip():
            info = seating.add_person(info, name)
            info = seating.sit(info, device, next(iter(info.people)), time.time())
        tables.store.save(info)
    except Problem as problem:
        return home_page(table=problem), status_of(problem)
    return redirect(url_for("play.page", table_id=info.id), 303)
