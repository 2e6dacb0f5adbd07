"""Kuku21's usual argument: whom does the Cat put out?"""

from functools import partial
from urllib.parse import urlencode

from flask import Blueprint, request

from ...games.interface import Player, Problem
from ...games.kuku21.state import State
from ...rulebook.what_if import cat
from ...tables.table import Table
from ..access import Role, at_table
from ..views import render_at

blueprint = Blueprint("cat", __name__)


@blueprint.get("/t/<table_id>/cat")
@at_table(Role.WATCHER)
def whom_the_cat_puts_out(table: Table) -> str:
    """The taps so far travel in the address, so nothing is kept or logged until the last."""
    state = None if table.info.plan else table.log.state
    if not isinstance(state, State) or table.log.frozen or not state.round.number:
        raise Problem("what_if.cat.no_round")
    this_round = f"{table.info.games_started}.{state.set}.{state.round.number}"
    chain = [Player(who) for who in request.args.getlist("who")]
    if request.args.get("round") != this_round or not cat.is_chain(state, chain):
        chain = []
    verdict, events = cat.strike(state, chain) if chain else (None, [])

    def url(links: list[Player]) -> str:
        return f"{request.path}?{urlencode({'round': this_round, 'who': links}, doseq=True)}"

    return render_at(
        table,
        "rules/kuku21/cat.html",
        chain=chain,
        links=cat.next_links(state, chain),
        jumps=partial(cat.jumps, state),
        verdict=verdict,
        events=events,
        url=url,
    )
