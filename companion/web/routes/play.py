"""The table page, its sheets and its stream, and the one route that writes to the log."""

from collections.abc import Sequence

from flask import Blueprint, Response, abort, request
from jinja2 import TemplateNotFound
from msgspec import DecodeError, json
from msgspec.structs import replace

from ...games.codec import parse_move
from ...games.interface import Illegal, Move, Player, Problem, Term
from ...play.table import Table
from ...tables import seating
from ...tables.log import events_of
from ...tables.posts import Post
from ...tables.refusals import AlreadyLogged, Disputed, Outdated, Stale
from ..guards import forms
from ..guards.access import Role, at_table
from ..guards.current import check_seen, once, what_changed
from ..guards.visitor import visitor, voice
from ..site import site
from ..views.errors import refuse
from ..views.live import Channel
from ..views.render import done, live_page, notice, render_at, screen_of

MOVES_IN_A_TAP = 16

blueprint = Blueprint("play", __name__, url_prefix="/t/<table_id>")


@blueprint.get("/")
@at_table(Role.WATCHER)
def page(table: Table) -> str:
    return live_page(table, "table")


@blueprint.get("/live")
@at_table(Role.WATCHER)
def stream(table: Table) -> Response:
    channel = Channel("board" if request.args.get("view") == "board" else "table", visitor().voice)
    return site().edition.open_stream(site().live, table, visitor().device, channel)


@blueprint.get("/sheet/<name>")
@at_table(Role.WATCHER)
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
    form, post, moves = request.form, forms.post(), list[Move]()
    if not table.info.games or (not table.info.plan and what_changed(table, "stage")):
        raise Problem("refusal.other_game")
    try:
        if "undo" in form:
            table.undo(post)
        elif "back_to" in form:
            _check_dispute(table, post)
            table.undo(post, _move_number(table))
        elif "redo" in form:
            table.redo(post)
        elif moves := _read_moves(table, post):
            if any(move.force for move in moves):
                _check_dispute(table, post)
            looks_logged = None if "again" in form else site().screens[table.log.game.id].looks_logged
            left_out = "uncounted" in form and moves == [table.log.game.stop]
            table.play(post, moves, looks_logged, counted=not left_out)
    except (Stale, AlreadyLogged) as problem:
        return _ask_again(table, problem, moves)
    except Disputed as problem:
        if table.dispute:
            answer = done(table)
            answer.status_code = 409
            return answer
        return notice(
            render_at(table, "notices/contradiction.html", dispute=screen_of(table, voice()).dispute(problem.dispute)),
            409,
        )
    return done(table)


def _check_dispute(table: Table, post: Post) -> None:
    """Dropping a dispute leaves the log as it was, so the version cannot show that another phone did."""
    if post.version == table.log.version:
        check_seen(table, "dispute")


def _move_number(table: Table) -> int:
    return forms.number("back_to", Term("form.move"), 1, table.log.game.max_moves)


def _read_moves(table: Table, post: Post) -> list[Move]:
    if post.game != table.info.games[-1].number:
        raise Problem("refusal.other_game")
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
    if table.info.plan or request.args.get("version") != f"{table.info.games[-1].number}.{table.log.version}":
        raise Outdated("outdated.log")
    return notice(render_at(table, "notices/go_back.html", number=_move_number(table)))


@blueprint.post("/dispute")
@at_table(Role.PLAYER)
@once
def settle_dispute(table: Table) -> Response:
    """Ask why an entry does not fit, which tells everyone, or let it go."""
    if table.dispute:
        check_seen(table, "dispute")
        table.set_dispute(table.dispute._replace(explained=True) if "why" in request.form else None)
    elif "why" in request.form or table.info.plan or forms.post().version != table.log.version:
        # Two phones may both let it go. Any other ending is not what this one asked for.
        raise Outdated("outdated.dispute")
    return done(table)
