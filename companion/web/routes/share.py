"""Sharing a finished game's result: as text, as a picture, or with BG Stats."""

from flask import Blueprint

from ...play.table import Table
from ...tables.refusals import Missing
from ..guards.access import at_table
from ..guards.visitor import voice
from ..views.bg_stats import play_link
from ..views.render import render_at, screen_of

blueprint = Blueprint("share", __name__, url_prefix="/t/<table_id>/games/<int:number>")


@blueprint.get("/share")
@at_table()
def page(table: Table, number: int) -> str:
    """It holds only what the ending showed everyone, so a secret log stays secret and the ending can be undone."""
    game = table.info.game(number)
    if game is None or not game.results:
        raise Missing("share.no_result" if game else "guard.no_game")
    play = screen_of(table, voice().plain, game)
    roster = table.store.groups.roster(table.info.group or "")
    link = play_link(table.info, roster, game, play.say(f"{game.game}.name"), play.bgg_id)
    return render_at(table, "share.html", game=play.game, play=play, bg_stats=link)
