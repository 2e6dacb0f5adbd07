"""The pocket's own pages: backing up and restoring."""

import tempfile
import time
from pathlib import Path

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...storage.backups import checked_backup, copy_into
from ...storage.contents import contents_of, progress_mark
from ...web.guards.checks import takes_upload
from ...web.site import site
from ...web.views.errors import status_of
from .edition import UNSTORED, pocket
from .restoring import Restore, plan_restore, question_id
from .stored_files import fingerprint

BACKUP_BYTES = 100_000_000

blueprint = Blueprint("pocket", __name__, static_folder="static", static_url_path="/static/pocket")
# The site's own files, and its update page, which the worker answers for.
blueprint.add_url_rule("/<name>", "file", build_only=True)


@blueprint.app_template_global()
def can_swap_back() -> bool:
    return bool(pocket().files.replaced)


@blueprint.get("/backup")
def page(problem: Problem | None = None) -> str:
    files = pocket().files
    return render_template(
        "pocket/backup.html",
        problem=problem,
        restored=contents_of(files.database) if "restored" in request.args else None,
        set_aside=contents_of(files.replaced) if files.replaced else None,
        swap_to=fingerprint(files.replaced),
    )


@blueprint.get("/backup.db")
def backup() -> Response:
    store = site().store
    with tempfile.TemporaryDirectory() as scratch, store.connection() as connection:
        copy_into(connection, copy := Path(scratch, "copy.db"))
        content = copy.read_bytes()
    if UNSTORED not in request.environ:
        pocket().files = pocket().files._replace(backed_up=progress_mark(store))
    return _download(content, time.strftime("%Y%m%d-%H%M"))


@blueprint.get("/backup/set-aside.db")
def backup_of_set_aside() -> Response:
    return _download(pocket().files.replaced or abort(404), "before-restore")


def _download(database: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="kumakuku-{name}.db"'}
    return Response(database, mimetype="application/octet-stream", headers=headers)


def _is_backed_up() -> bool:
    return pocket().files.backed_up == progress_mark(site().store)


@blueprint.get("/backup/status")
def status() -> dict[str, bool]:
    return {"isBackedUp": _is_backed_up()}


@blueprint.post("/backup")
@takes_upload(BACKUP_BYTES)
def choose_backup() -> ResponseReturnValue:
    upload = request.files.get("backup")
    pocket().chosen_backup = None
    try:
        pocket().chosen_backup = checked_backup(upload.read() if upload else b"")
    except Problem as problem:
        return page(problem), status_of(problem)
    return redirect(url_for("pocket.ask_before_restoring"), 303)


def _plan(backup: bytes) -> Restore:
    return plan_restore(pocket().files, backup, is_backed_up=_is_backed_up())


@blueprint.get("/backup/restore")
def ask_before_restoring() -> ResponseReturnValue:
    if (backup := pocket().chosen_backup) is None:
        return redirect(url_for("pocket.page"), 303)
    return render_template("pocket/restore.html", plan=_plan(backup), question=question_id(pocket().files, backup))


@blueprint.post("/backup/restore")
def restore() -> ResponseReturnValue:
    phone, question = pocket(), request.form.get("question", "")
    # A second tap finds it answered. Once another file is chosen, the same question can come up again.
    if phone.chosen_backup or question != phone.answered:
        if (backup := phone.chosen_backup) is None:
            return page(Problem("pocket.choose_again")), 409
        if question != question_id(phone.files, backup):
            return redirect(url_for("pocket.ask_before_restoring", changed=1), 303)
        phone.files, phone.chosen_backup, phone.answered = _plan(backup).result, None, question
    return redirect(url_for("pocket.page", restored=1), 303)


@blueprint.post("/backup/swap")
def swap_back() -> ResponseReturnValue:
    """The form names the database that it wants, so a second tap does not swap again."""
    files = pocket().files
    if files.replaced and request.form.get("to") == fingerprint(files.replaced):
        pocket().files = files.swapped_back()
    return redirect(url_for("pocket.page", restored=1), 303)
