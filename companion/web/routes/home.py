"""The front door: the home page, making a table, the language, and the owner's link."""

import time
from hmac import compare_digest

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...tables import seating
from ...words.voice import LANGUAGES
from ..errors import status_of
from ..guards import Forbidden
from ..site import site
from ..visitor import LANGUAGE_COOKIE, set_cookie, visitor

blueprint = Blueprint("home", __name__)


@blueprint.get("/healthz")
def healthz() -> Response:
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/")
def home() -> str:
    return home_page()


def home_page(**problems: Problem) -> str:
    """`problems` go beside the forms that they are about."""
    return render_template("home.html", tables=site().hall.tables_for(visitor().device), problems=problems)


@blueprint.post("/tables")
def make_table() -> ResponseReturnValue:
    hall, device = site().hall, visitor().device
    try:
        site().rates.new_tables.spend(request.remote_addr or "")
        info = hall.new_table(device, request.form.get("game", ""))
        if name := request.form.get("name", "").strip():
            info = seating.add_person(info, name)
            info = seating.sit(info, device, next(iter(info.people)), time.time())
        hall.store.save(info)
    except Problem as problem:
        return home_page(table=problem), status_of(problem)
    return redirect(f"/t/{info.id}/", 303)


@blueprint.get("/language/<lang>")
def choose_language(lang: str) -> Response:
    back = request.args.get("back", "/")
    on_this_site = back.startswith("/") and back[1:2] not in ("/", "\\") and back.isprintable()
    response = Response(status=303, headers={"Location": back if on_this_site else "/"})
    if lang in LANGUAGES:
        set_cookie(response, LANGUAGE_COOKIE, lang)
    return response


@blueprint.get("/owner/<token>")
def become_owner(token: str) -> ResponseReturnValue:
    if visitor().device not in site().hall.owners:
        if not compare_digest(token.encode(), site().owner_token.encode()):
            raise Forbidden("guard.old_owner_link")
        site().hall.make_owner(visitor().device)
    return redirect("/", 303)
