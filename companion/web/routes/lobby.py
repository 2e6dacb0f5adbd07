"""Setting up a game, starting it, and starting another."""

import secrets
import time

from flask import Blueprint, Response, request
from msgspec.structs import replace

from ...games import GAMES
from ...games.interface import Problem, Term
from ...play.table import Announcement, Table
from ...tables import lobby, seating
from ...tables.refusals import Outdated
from ...tables.seen import Subject
from ..guards import forms
from ..guards.access import Role, at_table
from ..guards.current import check_seen, once, update_as_seen, what_changed
from ..views.errors import refuse
from ..views.render import done

SET_UP: tuple[Subject, ...] = ("game", "people", "options", "first")

blueprint = Blueprint("lobby", __name__, url_prefix="/t/<table_id>")


@blueprint.app_errorhandler(Outdated)
def outdated(problem: Outdated) -> Response:
    """The header has the sender's open sheet catch up."""
    answer = refuse(problem, 409)
    answer.headers["X-Outdated"] = "1"
    return answer


@blueprint.post("/plan")
@at_table(Role.PLAYER)
@once
def plan(table: Table) -> Response:
    """Whichever of the game, its options and the first player the form holds."""
    info = lobby.choose_game(table.info, request.form.get("game", table.info.game_id))
    subjects: list[Subject] = ["stage", "game"]
    if "game" not in request.form:
        # Or one game's options would be read as the other's.
        check_seen(table, *subjects)
    if options := forms.options(GAMES[info.game_id]):
        info = lobby.choose_options(info, options)
        subjects.append("options")
    if first := request.form.get("first"):
        update_as_seen(table, lobby.choose_first(info, seating.known(info, first)), *subjects, "first")
    elif "draw" in request.form and info.playing:
        check_seen(table, *subjects, "people", "first")
        info = lobby.choose_first(info, secrets.choice(info.playing))
        table.update(info, Announcement("notice.drawn", {"who": info.first, "role": Term(f"{info.game_id}.first")}))
    else:
        update_as_seen(table, info, *subjects)
    return done(table)


@blueprint.post("/players")
@at_table(Role.PLAYER)
@once
def choose_players(table: Table) -> Response:
    update_as_seen(table, lobby.choose_players(table.info, request.form.getlist("playing")), "stage", "game", "people")
    return done(table)


@blueprint.post("/start")
@at_table(Role.PLAYER)
@once
def start(table: Table) -> Response:
    info, post = table.info, forms.post()
    if info.plan is None:
        # Another phone was quicker, which is a success only if it started the same game.
        if post.game != info.games_started - 1 or what_changed(table, *SET_UP):
            raise Outdated("table.already_started")
    elif post.game != info.games_started:
        raise Outdated("outdated.stage")
    else:
        check_seen(table, "stage", *SET_UP)
        table.update(lobby.start(info, time.time()))
    return done(table)


def _is_on_screen(table: Table) -> bool:
    """Whether the sender's game still is. If so, they must have seen its latest entry."""
    post = forms.post()
    if table.info.plan or post.game != table.info.games[-1].number:
        return False
    check_seen(table, "stage")
    if post.version != table.log.version:
        raise Outdated("outdated.log")
    return True


@blueprint.post("/again")
@at_table(Role.PLAYER)
@once
def again(table: Table) -> Response:
    """After a game: a rematch at once, or the lobby first."""
    info, to_lobby = table.info, "lobby" in request.form
    if _is_on_screen(table):
        if info.games[-1].winners is None and not table.log.frozen:
            raise Problem("table.not_over")
        info = lobby.plan_another(info, table.log)
        at_once = not to_lobby and len(info.playing) in GAMES[info.game_id].seats
        table.update(lobby.start(info, time.time()) if at_once else info)
    else:
        # Unless another phone has just done the same.
        finished = info.games[-1:] if info.plan else info.games[-2:-1]
        if to_lobby != bool(info.plan) or [game.number for game in finished] != [forms.post().game]:
            raise Outdated("outdated.stage")
    return done(table)


@blueprint.post("/unstart")
@at_table(Role.PLAYER)
@once
def unstart(table: Table) -> Response:
    if _is_on_screen(table):
        table.unstart()
    elif not (table.info.plan and table.info.games_started == forms.post().game - 1):
        raise Outdated("outdated.stage")
    return done(table)


@blueprint.post("/back")
@at_table(Role.PLAYER)
@once
def back_to_last_game(table: Table) -> Response:
    info = table.info
    if not info.games or forms.post().game != info.games_started:
        raise Outdated("outdated.stage")
    update_as_seen(table, replace(info, plan=None, walkthrough=None), "stage")
    return done(table)
