"""For whoever runs the server: the health check, the link that makes a browser its owner, and the owner's page."""

import time
from hmac import compare_digest

from flask import Blueprint, Response, abort, redirect, render_template, send_file, url_for
from flask.typing import ResponseReturnValue

from ....storage.database import StorageError
from ....storage.kept_backups import DAY, KEPT_DAYS, KeptBackups
from ....tables.refusals import Forbidden
from ....web.guards.checks import heavy
from ....web.guards.visitor import visitor
from ....web.site import site
from ....web.views.errors import status_of
from ....web.views.table_view import TableView
from ..edition import server

LIVE_TABLES_SHOWN = 50
QUIET_TABLES_SHOWN = 5

blueprint = Blueprint("owner", __name__)


@blueprint.app_template_global()
def is_owner() -> bool:
    return visitor().device in site().store.owners


def require_owner() -> None:
    if not is_owner():
        raise Forbidden("owner.only")


@blueprint.app_template_global()
def days_in_backups() -> int:
    return KEPT_DAYS


@blueprint.get("/healthz")
def healthz() -> Response:
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/owner/<token>")
def become_owner(token: str) -> ResponseReturnValue:
    if not is_owner():
        if not compare_digest(token.encode(), server().owner_token.encode()):
            raise Forbidden("guard.old_owner_link")
        site().tables.make_owner(visitor().device)
    return redirect(url_for("home.home"), 303)


@blueprint.get("/owner")
def page(problem: StorageError | None = None) -> str:
    require_owner()
    store, backups, now = site().store, _backups(), time.time()
    live = sorted(server().streams.watched(), key=lambda table: table.info.created, reverse=True)
    phones = {table.info.id: len(set(table.connected)) for table in live}
    quiet = [info for info in store.latest_tables(None, QUIET_TABLES_SHOWN) if info.id not in phones]
    last = backups.last(now)
    return render_template(
        "server/owner.html",
        backups=backups.all()[::-1],
        last=last,
        is_behind=last and now - last.made > 2 * DAY and backups.has_changed_since(last),
        database_bytes=backups.database_bytes(),
        free_bytes=backups.free_bytes(),
        live=[TableView.of(table.info) for table in live[:LIVE_TABLES_SHOWN]],
        phones=phones,
        quiet=[TableView.of(info) for info in quiet],
        table_count=store.table_count(),
        problem=problem,
    )


@blueprint.post("/owner")
@heavy
def back_up() -> ResponseReturnValue:
    require_owner()
    try:
        _backups().back_up(time.time())
    except StorageError as problem:
        return page(problem), status_of(problem)
    return redirect(url_for("owner.page"), 303)


@blueprint.get("/owner/backups/<name>")
@heavy
def download(name: str) -> Response:
    require_owner()
    path = next((backup.path for backup in _backups().all() if backup.path.name == name), None) or abort(404)
    response = send_file(path.absolute(), "application/vnd.sqlite3", as_attachment=True)
    response.cache_control.no_store = True
    return response


def _backups() -> KeptBackups:
    return KeptBackups(site().store.path.parent)
