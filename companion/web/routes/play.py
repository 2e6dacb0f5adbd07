"""The table page, its sheets and its stream, and the one route that writes to the log."""

from collections.abc import Sequence

from flask import Blueprint, Response, abort, request
from jinja2 import TemplateNotFound
from msgspec import DecodeError, json
from msgspec.structs import replace

from ...games.codec import parse_move
from ...games.interface import Illegal, Move, Player, Problem, Term
from ...play.command import Command
from ...play.memory import SettleDispute
from ...play.moves import Play, Redo, Undo
from ...play.table import Table
from ...tables import seating
from ...tables.log import events_of
from ...tables.refusals import AlreadyLogged, Disputed, Outdated, Stale
from ..guards import forms
from ..guards.access import Role, at_table
from ..guards.visitor import visitor, voice
from ..site import site
from ..views.errors import refuse
from ..views.live import Channel
from ..views.render import carry_out, live_page, notice, render_at, screen_of

MOVES_IN_A_TAP = 16

blueprint = Blueprint("play", __name__, url_prefix="/t/<table_id>")


@blueprint.get("/")
@at_table()
def page(table: Table) -> str:
    return live_page(table, "table")


@blueprint.get("/live")
@at_table()
def stream(table: Table) -> Response:
    channel = Channel("board" if request.args.get("view") == "board" else "table", visitor().voice)
    return site().edition.open_stream(site().live, table, visitor().device, channel)


@blueprint.get("/sheet/<name>")
@at_table()
def sheet(table: Table, name: str) -> str:
    playing = not table.info.plan and not table.log.frozen
    folders = [f"{table.info.game_id}/sheets"] * playing + ["sheets"]
    if not name.isidentifier():
        abort(404)
    try:
        return render_at(table, [f"{folder}/{name}.html" for folder in folders])
    except TemplateNotFound:
        raise Problem("refusal.sheet_gone") from None


@blueprint.post("/log")
@at_table(Role.PLAYER)
def write(table: Table) -> Response:
    command, dispute_before = _read_command(table), table.dispute
    try:
        answer = carry_out(table, command)
    except (Stale, AlreadyLogged) as problem:
        return _ask_again(table, problem, command.moves if isinstance(command, Play) else [])
    except Disputed as problem:
        dispute = screen_of(table, voice()).dispute(problem.dispute)
        return notice(render_at(table, "notices/contradiction.html", dispute=dispute), 409)
    # In a memory game, a dispute opens on every phone.
    if table.dispute and table.dispute is not dispute_before:
        answer.status_code = 409
    return answer


def _read_command(table: Table) -> Command:
    form = request.form
    if "version" not in form:
        raise Problem("form.incomplete")
    # Moves are read as the latest game spells them.
    if not table.info.games or table.missed_by(forms.actor(), "stage"):
        raise Problem("refusal.other_game")
    if "undo" in form or "back_to" in form:
        return Undo(None if "undo" in form else _move_number(table))
    if "redo" in form:
        return Redo()
    game, moves = table.log.game, _read_moves(table)
    looks_logged = None if "again" in form else site().screens[game.id].looks_logged
    return Play(moves, looks_logged, counted=not ("uncounted" in form and moves == [game.stop]))


def _move_number(table: Table) -> int:
    return forms.number("back_to", Term("form.move"), 1, table.log.game.max_moves)


def _read_moves(table: Table) -> list[Move]:
    if table.log.frozen:
        raise Problem("refusal.frozen")
    if "do" in request.form:
        raw = screen_of(table, voice()).read_form(request.form["do"])
    else:
        try:
            raw = json.decode(request.form.get("moves", ""))
        except (DecodeError, RecursionError):
            raw = []
        if not isinstance(raw, list) or not 0 < len(raw) <= MOVES_IN_A_TAP:
            raise Problem("form.incomplete")
    named = set(table.log.named)

    def resolve(person: str, may_be_new: bool) -> Player:
        player = seating.known(table.info, person)
        if not may_be_new and player not in named:
            raise Problem("table.not_playing", who=player)
        named.add(player)
        return player

    return [parse_move(table.log.game, move, resolve) for move in raw]


def _ask_again(table: Table, problem: Stale | AlreadyLogged, moves: Sequence[Move]) -> Response:
    """Show what happened instead, and offer the same entry afresh if it can still be made."""
    if table.info.plan:
        return refuse(Problem("refusal.other_game"), 409)
    try:
        # Forced, so that the offer says nothing of hidden cards.
        events = events_of(table.log.try_moves([replace(move, force=True) for move in moves]))
    except Illegal:
        events = []
    entries = problem.earlier if isinstance(problem, AlreadyLogged) else problem.missed
    missed = [screen_of(table, voice()).tell(entry) for entry in entries[-3:]]
    return notice(
        render_at(table, "notices/stale.html", problem=problem, missed=missed, moves=moves, events=events), 409
    )


@blueprint.get("/go-back")
@at_table(Role.PLAYER)
def ask_before_going_back(table: Table) -> Response:
    """Taking back several entries at once is asked about first."""
    if table.info.plan or table.missed_by(forms.actor(), "stage", "log"):
        raise Outdated("outdated.log")
    return notice(render_at(table, "notices/go_back.html", number=_move_number(table)))


@blueprint.post("/dispute")
@at_table()
def settle_dispute(table: Table) -> Response:
    return carry_out(table, SettleDispute(asks_why="why" in request.form))
