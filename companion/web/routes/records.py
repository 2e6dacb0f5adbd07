"""Exporting and importing games."""

import time

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...tables import limits
from ...tables.importing import import_record
from ...tables.info import GameInfo, TableInfo
from ...tables.records import Record, RefusedMove, write_record
from ...tables.table import Table
from ...words.records import refused_move
from ...words.voice import Voice
from ..guards.access import Role, at_table, open_game
from ..guards.checks import takes_upload
from ..guards.visitor import visitor
from ..site import site
from ..views.errors import status_of
from ..views.links import url_for
from .home import home_page

blueprint = Blueprint("records", __name__)


def download(game: GameInfo, extension: str, content: bytes, mimetype: str) -> Response:
    name = f"{game.game}-{time.strftime('%Y%m%d-%H%M', time.localtime(game.started))}-{game.number}.{extension}"
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@blueprint.get("/t/<table_id>/games/<int:number>/record.json")
@at_table(Role.WATCHER)
def export(table: Table, number: int) -> Response:
    game = open_game(table, number)
    return download(game, "json", write_record(table.log_of(game), table.info.names).encode(), "application/json")


@blueprint.post("/import")
@takes_upload(limits.RECORD_BYTES)
def import_game() -> ResponseReturnValue:
    try:
        site().rates.imports.spend(request.remote_addr or "")
        info = _import_upload()
    except Problem as problem:
        # The refusal may quote half of a surrogate pair from the file.
        return home_page(record=problem).encode(errors="replace"), status_of(problem)
    game = info.games[-1]
    if game.winners is None:
        return redirect(url_for("seat.page", table_id=info.id), 303)
    return redirect(url_for("story.story", table_id=info.id, number=game.number), 303)


def _import_upload() -> TableInfo:
    if not (upload := request.files.get("record")):
        raise Problem("import.no_file")
    record = Record(upload.read(limits.RECORD_BYTES + 1))
    try:
        return import_record(site().tables, visitor().device, record)
    except RefusedMove as refused:
        raise refused_move(refused, Voice(visitor().lang, record.names)) from refused
