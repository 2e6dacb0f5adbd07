"""Calling the set in play the last, or playing on after it, at any moment."""

from typing import Any

from flask import Blueprint, Response, request

from ....games.interface import Problem, Term
from ....games.kuku21 import KUKU21
from ....games.kuku21 import moves as m
from ....play.table import Table
from ....web.guards import forms
from ....web.guards.access import Role, at_table
from ....web.views.render import done
from .ledger import open_log

blueprint = Blueprint("last_set", __name__, url_prefix="/t/<table_id>")


@blueprint.post("/last-set")
@at_table(Role.PLAYER)
def call(table: Table) -> Response:
    """The form names the set, so it stays good while rounds go by under an open menu."""
    post = forms.post()
    log = open_log(table, post.game)
    named = forms.number("set", Term("kuku21.ledger.sets"), 1, m.MOST_SETS)
    state, last = log.state, "play_on" not in request.form
    if table.has_logged(post):
        return done(table)
    if state.phase == "over" or named != state.set_at_hand:
        raise Problem("length.set_ended", set=named)
    if last == (0 < state.options.sets <= named):
        return done(table)
    agreed: int = log.start.options.sets
    change = m.ChangeOptions(m.OptionChanges(sets=named if last else agreed if agreed > named else 0))
    # Options change only between rounds. The limit matters only once a round has ended, so it can be
    # slipped in at this round's deal without altering anything that has happened since.
    keep = len(log.steps)
    while KUKU21.check(log.state_after(keep), change):
        keep -= 1
    since: list[Any] = [step.move for step in log.steps[keep:]]
    post = post._replace(version=log.version)
    if since:
        table.amend(post, keep, [change, *since])
    else:
        table.play(post, [change])
    return done(table)
