"""The table page, its sheets and its stream, and the one route that writes to the log."""

from collections.abc import Sequence

from flask import Blueprint, Response, abort, request
from jinja2 import TemplateNotFound
from msgspec import DecodeError, json
from msgspec.structs import replace

from ...games.codec import parse_move
from ...games.interface import Illegal, Move, Player, Problem, Term
from ...tables import seating
from ...tables.log import events_of
from ...tables.table import Disputed, Echo, Post, Stale, Table
from .. import forms
from ..access import Role, at_table
from ..asgi import LISTENER
from ..errors import refuse
from ..live import Channel
from ..screens import SCREENS
from ..site import site
from ..views import done, live_page, notice, render_at
from ..visitor import visitor

MOVES_IN_A_TAP = 16

blueprint = Blueprint("play", __name__, url_prefix="/t/<table_id>")


@blueprint.get("/")
@at_table(Role.WATCHER)
def table_page(table: Table) -> str:
    return live_page(table, "table")


@blueprint.get("/live")
@at_table(Role.WATCHER)
def stream(table: Table) -> Response:
    channel = Channel("board" if request.args.get("view") == "board" else "table", visitor().lang)
    if request.method == "GET":
        request.environ["asgi.scope"][LISTENER] = site().live.listen(table, visitor().device, channel)
    # An iterator, so that no Content-Length is set. The header stops nginx from holding events back.
    return Response(iter(()), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


@blueprint.get("/sheet/<name>")
@at_table(Role.WATCHER)
def open_sheet(table: Table, name: str) -> str:
    playing = not table.info.plan and not table.log.frozen
    folders = [f"{table.info.game_id}/sheets"] * playing + ["sheets"]
    if not name.isidentifier():
        abort(404)
    try:
        return render_at(table, [f"{folder}/{name}.html" for folder in folders])
    except TemplateNotFound:
        raise Problem("refusal.sheet_gone") from None


@blueprint.post("/way")
@at_table(Role.PLAYER)
def choose_way_of_logging(table: Table) -> Response:
    table.update(replace(table.info, turn_by_turn=request.form.get("way") == "turns"))
    return done(table)


@blueprint.post("/log")
@at_table(Role.PLAYER)
def write(table: Table) -> Response:
    post, moves = forms.post(), list[Move]()
    if not table.info.games:
        raise Problem("refusal.other_game")
    try:
        if "undo" in request.form:
            table.undo(post)
        elif "back_to" in request.form:
            table.undo(post, forms.number("back_to", Term("form.move"), 1, table.log.game.max_moves))
        elif "redo" in request.form:
            table.redo(post)
        elif moves := _read_moves(table, post):
            table.play(post, moves, None if "again" in request.form else SCREENS[table.log.game.id].is_echo)
    except (Stale, Echo) as problem:
        return _ask_again(table, problem, moves)
    except Disputed as problem:
        if table.dispute:
            answer = done(table)
            answer.status_code = 409
            return answer
        return notice(render_at(table, "notices/contradiction.html", dispute=problem.dispute), 409)
    return done(table)


def _read_moves(table: Table, post: Post) -> list[Move]:
    if post.game != table.info.games[-1].number:
        raise Problem("refusal.other_game")
    if table.log.frozen:
        raise Problem("refusal.frozen")
    if "do" in request.form:
        raw = SCREENS[table.log.game.id](table, visitor().say).read_form(request.form["do"])
    else:
        try:
            raw = json.decode(request.form.get("moves", ""))
        except (DecodeError, RecursionError):
            raw = []
        if not isinstance(raw, list) or not 0 < len(raw) <= MOVES_IN_A_TAP:
            raise Problem("form.incomplete")
    cast = set(table.log.cast)

    def resolve(person: str, may_be_new: bool) -> Player:
        player = seating.known(table.info, person)
        if not may_be_new and player not in cast:
            raise Problem("table.not_playing", who=player)
        cast.add(player)
        return player

    return [parse_move(table.log.game, move, resolve) for move in raw]


def _ask_again(table: Table, problem: Stale | Echo, moves: Sequence[Move]) -> Response:
    """Show what happened instead, and offer the same entry afresh if it can still be made."""
    if table.info.plan:
        return refuse(Problem("refusal.other_game"), 409)
    try:
        # Forced, so that the offer says nothing of hidden cards.
        events = events_of(table.log.try_moves([replace(move, force=True) for move in moves]))
    except Illegal:
        events = []
    missed = [problem.earlier] if isinstance(problem, Echo) else problem.missed
    return notice(
        render_at(table, "notices/stale.html", problem=problem, missed=missed, moves=moves, events=events), 409
    )


@blueprint.post("/dispute")
@at_table(Role.PLAYER)
def settle_dispute(table: Table) -> Response:
    """Ask why an entry does not fit, which tells everyone, or let it go."""
    if table.dispute:
        table.set_dispute(table.dispute._replace(explained=True) if "why" in request.form else None)
    return done(table)
