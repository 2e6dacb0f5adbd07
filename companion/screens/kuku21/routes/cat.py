"""Kuku21's usual argument: whom does the Cat put out?"""

from flask import Blueprint, request, url_for

from ....games.interface import Player, Problem
from ....games.kuku21.state import State
from ....play.table import Table
from ....web.guards.access import at_table
from ....web.views.render import render_at
from .. import cat

blueprint = Blueprint("cat", __name__)


@blueprint.get("/t/<table_id>/cat")
@at_table()
def helper(table: Table) -> str:
    """The taps so far travel in the address, so nothing is kept or logged until the last."""
    state = None if table.info.plan else table.log.state
    if not isinstance(state, State) or table.log.frozen or not state.round.number:
        raise Problem("what_if.cat.no_round")
    this_round = f"{table.info.games_started}.{state.set}.{state.round.number}"
    chain = [Player(who) for who in request.args.getlist("who")]
    if request.args.get("round") != this_round or not cat.is_chain(state, chain):
        chain = []
    whole = cat.with_logged_swaps(state, chain)
    verdict, events = cat.strike(state, whole) if chain else (None, [])

    def url(links: list[Player]) -> str:
        return url_for("cat.helper", table_id=table.info.id, round=this_round, who=tuple(links))

    return render_at(
        table,
        "kuku21/cat.html",
        chain=chain,
        links=cat.next_links(state, chain),
        jumped=[p for p in cat.next_links(state, chain) if chain and cat.jumps(state, p, chain[-1])],
        from_log=whole != chain,
        # A table that logs turns logs the Cat as a turn too.
        its_turn=not state.round.fresh and state.waiting_for is not None and chain == [state.round.turn],
        verdict=verdict,
        events=events,
        url=url,
    )
