"""Opening a memory game's log: notes, and making the ending final. The whole table is told of both."""

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from ...games import GAMES
from ...games.interface import Problem, Term
from ...play.table import Announcement, Table
from ...tables.refusals import Outdated
from ..guards import forms
from ..guards.access import Role, at_table, me
from ..guards.checks import Missing
from ..guards.current import check_seen, once
from ..views.errors import go_to
from ..views.render import done

blueprint = Blueprint("memory", __name__, url_prefix="/t/<table_id>")


def _notice(table: Table, key: str) -> Announcement:
    return Announcement(key, {"who": me(table) or Term("memory.host")})


@blueprint.post("/notes")
@at_table(Role.PLAYER)
@once
def set_notes(table: Table) -> Response:
    info, notes = table.info, request.form.get("notes") == "on"
    if info.plan or forms.post().game != info.games[-1].number:
        raise Problem("refusal.other_game")
    check_seen(table, "stage")
    game = info.games[-1]
    if game.final or not GAMES[game.game].from_memory:
        raise Problem("refusal.sheet_gone")
    if notes != game.notes:
        table.dispute = None
        table.update(info.with_last_game(notes=notes), _notice(table, f"memory.notes_{'on' if notes else 'off'}"))
    return done(table)


@blueprint.post("/games/<int:number>/final")
@at_table(Role.PLAYER)
def open_review(table: Table, number: int) -> ResponseReturnValue:
    """Once the log has been seen the game cannot fairly go on, so its ending can no longer be taken back."""
    game = table.info.game(number)
    if game is None:
        raise Missing("guard.no_game")
    if GAMES[game.game].from_memory and not game.final:
        if game.winners is None and not table.log_of(game).frozen:
            raise Problem("table.not_over")
        is_on_screen = game is table.info.games[-1] and not table.info.plan
        if is_on_screen and "version" in request.form and forms.post().version != table.log.version:
            raise Outdated("outdated.log")
        games = tuple(replace(each, final=True) if each is game else each for each in table.info.games)
        table.update(replace(table.info, games=games), _notice(table, "memory.final") if is_on_screen else None)
    return go_to(url_for("story.story", table_id=table.info.id, number=number))
