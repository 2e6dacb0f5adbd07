"""Setting up a game, starting it, and starting another."""

import secrets
import time

from flask import Blueprint, Response, request
from msgspec.structs import replace

from ...games import GAMES
from ...games.interface import Problem, Term
from ...tables import lobby, seating
from ...tables.table import Announcement, Table
from ..guards import forms
from ..guards.access import Role, at_table
from ..views.render import done

blueprint = Blueprint("lobby", __name__, url_prefix="/t/<table_id>")


@blueprint.post("/plan")
@at_table(Role.PLAYER)
def plan(table: Table) -> Response:
    """Whichever of the game, its options and the first player the form holds."""
    info = lobby.choose_game(table.info, request.form.get("game", table.info.game_id))
    info = lobby.choose_options(info, forms.options(GAMES[info.game_id]))
    announcement = None
    if first := request.form.get("first"):
        info = lobby.choose_first(info, seating.known(info, first))
    elif "draw" in request.form and info.playing and forms.post().id not in table.recent_posts:
        info = lobby.choose_first(info, secrets.choice(info.playing))
        announcement = Announcement("notice.drawn", {"who": info.first, "role": Term(f"{info.game_id}.first")})
        table.recent_posts.append(forms.post().id)
    if "first" in request.form:
        table.announcement = None
    table.update(info, announcement)
    return done(table)


@blueprint.post("/players")
@at_table(Role.PLAYER)
def choose_players(table: Table) -> Response:
    table.update(seating.set_playing(table.info, request.form.getlist("playing")))
    return done(table)


@blueprint.post("/start")
@at_table(Role.PLAYER)
def start(table: Table) -> Response:
    if table.info.plan and forms.post().game == table.info.games_started:
        table.update(lobby.start(table.info, time.time()))
    return done(table)


@blueprint.post("/again")
@at_table(Role.PLAYER)
def again(table: Table) -> Response:
    """After a game: a rematch at once, or the lobby first."""
    info = table.info
    if not info.plan and forms.post().game == info.games[-1].number:
        if info.games[-1].winners is None and not table.log.frozen:
            raise Problem("table.not_over")
        info = lobby.plan_another(info, table.log)
        at_once = "lobby" not in request.form and len(info.playing) in GAMES[info.game_id].seats
        table.update(lobby.start(info, time.time()) if at_once else info)
    return done(table)


@blueprint.post("/unstart")
@at_table(Role.PLAYER)
def unstart(table: Table) -> Response:
    if not table.info.plan and forms.post().game == table.info.games[-1].number:
        table.unstart()
    return done(table)


@blueprint.post("/back")
@at_table(Role.PLAYER)
def back_to_last_game(table: Table) -> Response:
    if table.info.games:
        table.update(replace(table.info, plan=None))
    return done(table)
