"""Kuku21's ledger: set by set and round by round, who paid whom, how much and why."""

from flask import Blueprint, request

from ...games.kuku21 import KUKU21
from ...games.kuku21.ledger import ledger
from ...tables.table import Table
from ...words.kuku21 import party
from ..access import Role, at_table, open_game
from ..guards import Missing
from ..views import render_at

blueprint = Blueprint("ledger", __name__, url_prefix="/t/<table_id>/games/<int:number>")


@blueprint.get("/ledger")
@at_table(Role.WATCHER)
def ledger_page(table: Table, number: int) -> str:
    game = open_game(table, number)
    if game.game != KUKU21.id:
        raise Missing("guard.no_page")
    log = table.log_of(game)
    sets = ledger((step.number, step.events) for step in log.steps)
    shown = request.args.get("set", type=int)
    shown = shown if shown in sets else max(sets, default=None)
    return render_at(table, "kuku21/ledger.html", this_game=game, log=log, sets=sets, shown=shown, party=party)
