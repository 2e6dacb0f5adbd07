"""The pocket's own page: backing up, restoring, and what needs a server."""

import tempfile
import time
from pathlib import Path

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...storage.backups import checked_backup, copy_into
from ...web.guards.checks import takes_upload
from ...web.site import site
from ...web.views.errors import status_of
from .edition import pocket
from .kept import fingerprint

BACKUP_BYTES = 100_000_000

blueprint = Blueprint("pocket", __name__)
# The site's own files, and its update page, which the worker answers for.
blueprint.add_url_rule("/<name>", "file", build_only=True)


@blueprint.app_template_global()
def can_swap_back() -> bool:
    return bool(pocket().kept.replaced)


@blueprint.get("/backup")
def page(problem: Problem | None = None) -> str:
    restored = site().store.table_count() if "restored" in request.args else None
    replaced = pocket().kept.replaced and fingerprint(pocket().kept.replaced)
    return render_template("pocket/backup.html", problem=problem, restored=restored, replaced=replaced)


@blueprint.get("/backup.db")
def backup() -> Response:
    with tempfile.TemporaryDirectory() as scratch, site().store.connection() as connection:
        copy_into(connection, copy := Path(scratch, "copy.db"))
        content = copy.read_bytes()
    disposition = f'attachment; filename="kumakuku-{time.strftime("%Y%m%d-%H%M")}.db"'
    return Response(content, mimetype="application/octet-stream", headers={"Content-Disposition": disposition})


@blueprint.post("/backup")
@takes_upload(BACKUP_BYTES)
def restore() -> ResponseReturnValue:
    upload = request.files.get("backup")
    try:
        pocket().kept = pocket().kept.restoring(checked_backup(upload.read() if upload else b""))
    except Problem as problem:
        return page(problem), status_of(problem)
    return redirect(url_for("pocket.page", restored=1), 303)


@blueprint.post("/backup/swap")
def swap_back() -> ResponseReturnValue:
    """The form names the database that it wants, so a second tap does not swap again."""
    kept = pocket().kept
    if kept.replaced and request.form.get("to") == fingerprint(kept.replaced):
        pocket().kept = kept.swapped_back()
    return redirect(url_for("pocket.page", restored=1), 303)
