"""Putting an earlier Kuku21 round right, and recounting the chips.

Each page shows its preview for a GET, and applies the same query for a POST.
"""

import secrets
from collections.abc import Callable
from typing import Any

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from ....games.interface import Problem, Term
from ....games.kuku21 import KUKU21
from ....games.kuku21 import moves as m
from ....games.kuku21.amendment import Misfit, Result, carry_on, restate, result_of
from ....games.kuku21.ledger import Party
from ....games.kuku21.settling import holdings, settle
from ....tables.log import Log, Step, events_of
from ....tables.table import Table
from ....web.guards import forms
from ....web.guards.access import Role, at_table
from ....web.guards.checks import Missing
from ....web.guards.visitor import voice
from ....web.views.errors import status_of
from ....web.views.links import url_for
from ....web.views.render import render_at
from .. import settling
from ..position import Position
from .ledger import open_log, pages_of_set, was_played_out

MOST_COUNTED = 99_999

blueprint = Blueprint("amend", __name__, url_prefix="/t/<table_id>/games/<int:number>")

# Works out the query: how many moves to keep and those to follow them, or None if it changes nothing.
Proposal = Callable[[], tuple[int, list[Any]] | None]


@blueprint.route("/amend/<int:set_>/<int:round_>", methods=["GET", "POST"])
@at_table(Role.PLAYER)
def amend(table: Table, number: int, set_: int, round_: int) -> ResponseReturnValue:
    log = open_log(table, number)
    steps = _round_in(log, set_, round_)
    keep, end = steps[0].number - 1, steps[-1].number
    start, logged = log.state_after(keep), result_of(events_of(steps))
    wanted = logged
    if "preview" in request.args:
        ticked = (set(request.args.getlist(field)) for field in ("ceremony", "out"))
        wanted = Result(*(frozenset(p for p in start.in_round if p in chosen) for chosen in ticked))
    page: dict[str, Any] = {"set": set_, "round": round_, "players": start.in_round, "logged": logged, "wanted": wanted}

    def propose() -> tuple[int, list[Any]] | None:
        if wanted == logged:
            return None
        played: list[Any] = [step.move for step in log.steps[keep:]]
        restated, later = restate(start, played[: len(steps)], wanted), played[len(steps) :]
        try:
            after = carry_on(restated.state, ((log.state_after(end + n), move) for n, move in enumerate(later)))
        except Misfit as misfit:
            page["misfit"], page["made_in"] = end + misfit.index + 1, Position.of(log.state_after(end + misfit.index))
            raise
        page["to_do"] = settling.differences(log.state, after, voice())
        page["turns_dropped"] = restated.turns_dropped
        return keep, [*restated.moves, *later]

    return _preview_or_apply(table, "kuku21/amend.html", page, propose)


@blueprint.route("/recount", methods=["GET", "POST"])
@at_table(Role.PLAYER)
def recount(table: Table, number: int) -> ResponseReturnValue:
    log, say = open_log(table, number), voice()
    state, everyone = log.state, holdings(log.state)
    booked = {party: everyone[party] for party in (*state.seats, None)}
    page: dict[str, Any] = {"booked": booked}

    def propose() -> tuple[int, list[Any]] | None:
        counted = page["counted"] = {party: _count(party, chips) for party, chips in booked.items()}
        found, expected = sum(counted.values()), sum(booked.values())
        if found != expected:
            key = "recount.too_many" if found > expected else "recount.too_few"
            raise Problem(key, found=found, expected=expected, n=abs(found - expected))
        moves = [m.Adjust(*hand_over, say.plain("recount.title")) for hand_over in settle(booked, counted)]
        if not moves:
            return None
        page["to_do"] = settling.chips_owed({p: booked[p] - counted[p] for p in booked}, state.seats, say)
        if illegal := KUKU21.check(state, moves[0]):
            raise illegal
        return len(log.steps), moves

    return _preview_or_apply(table, "kuku21/recount.html", page, propose)


def _preview_or_apply(table: Table, template: str, page: dict[str, Any], propose: Proposal) -> ResponseReturnValue:
    post = forms.post() if request.method == "POST" else None
    to_table = redirect(url_for("play.page", table_id=table.info.id), 303)
    if post and post.id in table.log.posts:
        return to_table
    stale = post is not None and post.version != table.log.version
    change, problem, status = None, None, 200
    try:
        change = propose() if "preview" in request.args else None
        if post and change is None:  # Another phone has put the same thing right.
            return to_table
        if post and change and not stale:
            table.amend(post, *change)
            return to_table
    except Problem as refusal:
        change, problem, status = None, refusal, status_of(refusal)
    html = render_at(table, template, **page, ready=bool(change), stale=stale, problem=problem, id=secrets.token_hex(8))
    return html, 409 if stale else status


def _round_in(log: Log, set_: int, round_: int) -> list[Step]:
    """Its moves from the first card played. What was arranged before the deal is not the amendment's to change."""
    page = pages_of_set(log, set_).get(round_)
    if page is None or not was_played_out(log, page):
        raise Missing("amend.no_round")
    first = next(number for number in page.moves if not isinstance(log.steps[number - 1].move, m.TableMove))
    return log.steps[first - 1 : page.moves[-1]]


def _count(party: Party, booked: int) -> int:
    field = party or "pot"
    if not request.args.get(field, "").strip():
        return booked
    return forms.number(field, party or Term("kuku21.pot"), 0, MOST_COUNTED)
