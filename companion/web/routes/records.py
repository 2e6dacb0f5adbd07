"""Exporting and importing games."""

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...groups.plays import plays_at
from ...play.new_tables import Import
from ...play.table import Table
from ...records.notes import animals_among, notes_on
from ...records.record import Record, RefusedMove, write_record
from ...tables import limits
from ...tables.info import GameInfo, TableInfo
from ...words.records import refused_move
from ...words.voice import Voice
from ..guards.access import at_table, open_game
from ..guards.checks import heavy, takes_upload
from ..guards.rates import network_of
from ..guards.visitor import visitor, voice
from ..site import site
from ..views.errors import status_of
from ..views.results_csv import results_csv
from ..views.zone import local_time
from .home import home_page, new_table

blueprint = Blueprint("records", __name__)


def download(game: GameInfo, extension: str, content: bytes, mimetype: str) -> Response:
    date = f"-{local_time(game.date):%Y%m%d-%H%M}" if game.date else ""
    name = f"{game.game}{date}-{game.number}.{extension}"
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@blueprint.get("/t/<table_id>/games/<int:number>/record.json")
@heavy
@at_table()
def export(table: Table, number: int) -> Response:
    game = open_game(table, number)
    log = table.log_of(game)
    notes = notes_on(table.info, game, log) | animals_among(log.named, table.info.people)
    record = write_record(log, voice().names, notes)
    return download(game, "json", record.encode(), "application/json")


@blueprint.get("/t/<table_id>/results.csv")
@heavy
@at_table()
def results(table: Table) -> Response:
    return results_csv(plays_at(table.info), {str(player): name for player, name in voice().names.items()})


@blueprint.post("/import")
@heavy
@takes_upload(limits.RECORD_BYTES)
def import_game() -> ResponseReturnValue:
    try:
        site().rates.imports.spend(network_of(request.remote_addr))
        info = _import_upload()
    except Problem as problem:
        # The refusal may quote half of a surrogate pair from the file.
        return home_page(record=problem).encode(errors="replace"), status_of(problem)
    if info.plan or (game := info.games[-1]).winners is None:
        return redirect(url_for("seat.page", table_id=info.id), 303)
    return redirect(url_for("story.story", table_id=info.id, number=game.number), 303)


def _import_upload() -> TableInfo:
    if not (upload := request.files.get("record")):
        raise Problem("import.no_file")
    record = Record(data := upload.read(limits.RECORD_BYTES + 1))
    try:
        return new_table(Import(record, request.form.get("group", "")), data)
    except RefusedMove as refused:
        raise refused_move(refused, Voice(visitor().lang, record.names)) from refused
