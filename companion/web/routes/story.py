"""The story of a game, and stepping through it."""

from flask import Blueprint, request

from ...play.table import Table
from ..guards.access import at_table, open_game
from ..guards.visitor import voice
from ..views.paging import page_of
from ..views.render import render_at, screen_of

blueprint = Blueprint("story", __name__, url_prefix="/t/<table_id>/games/<int:number>")


@blueprint.get("/")
@at_table()
def story(table: Table, number: int) -> str:
    """`?move=N` shows the table after N moves. Without it, the game as a whole."""
    game = open_game(table, number)
    log = table.log_of(game)
    move = request.args.get("move", type=int)
    move = None if move is None else min(max(move, 0), len(log.steps))
    play = screen_of(table, voice(), game, move)
    template = "story/as_played.html" if log.frozen else f"{game.game}/story.html"
    return render_at(table, template, game=log.game, play=play, stepping=move is not None, page_of=page_of)
