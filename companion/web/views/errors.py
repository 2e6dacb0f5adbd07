"""Turning any failure into a plain message in the reader's language."""

from flask import Flask, Response, g, render_template, url_for
from flask_htmx import HTMX
from werkzeug.exceptions import HTTPException

from ...games.interface import Illegal, Problem
from ...storage.database import StorageError
from ...tables.refusals import AlreadyLogged, Busy, Disputed, Forbidden, Missing, Outdated, Stale
from ..guards.rates import TooOften
from .render import notice, render_at

htmx = HTMX()

STATUSES: dict[type[Problem], int] = {
    Forbidden: 403,
    Missing: 404,
    Outdated: 409,
    Stale: 409,
    AlreadyLogged: 409,
    Disputed: 409,
    TooOften: 429,
    Busy: 429,
    StorageError: 507,
}


def status_of(problem: Problem) -> int:
    return STATUSES.get(type(problem), 400 if problem.key == "guard.host" else 422)


def go_to(path: str) -> Response:
    """Leave for another page, whether or not htmx is asking."""
    return Response(headers={"HX-Redirect": path}) if htmx else Response(status=303, headers={"Location": path})


def refuse(problem: Problem, status: int | None = None) -> Response:
    status = status or status_of(problem)
    if not htmx:
        back = url_for("play.page", table_id=g.table.info.id) if "table" in g else None
        return Response(render_template("message.html", problem=problem, back=back), status)
    if isinstance(problem, Illegal) and "table" in g:
        with g.table.lock:
            return notice(render_at(g.table, "notices/illegal.html", problem=problem), status)
    return notice(render_template("notices/problem.html", problem=problem), status)


def _outdated(problem: Outdated) -> Response:
    """The header has the sender's open sheet catch up."""
    answer = refuse(problem)
    answer.headers["X-Outdated"] = "1"
    return answer


def _http_error(error: HTTPException) -> Response:
    keys = {404: "guard.no_page", 405: "guard.no_page", 413: "guard.too_big", 500: "guard.our_fault"}
    return refuse(Problem(keys.get(error.code or 500, "form.incomplete")), error.code)


def install(app: Flask) -> None:
    htmx.init_app(app)
    app.register_error_handler(Problem, refuse)
    app.register_error_handler(Outdated, _outdated)
    app.register_error_handler(HTTPException, _http_error)
