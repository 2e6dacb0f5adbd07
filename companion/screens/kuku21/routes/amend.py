"""Putting an earlier Kuku21 round right, and recounting the chips.

Each page shows its preview for a GET, and applies the same query for a POST.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from ....games.interface import Problem, Term
from ....games.kuku21 import moves as m
from ....games.kuku21.amendment import Misfit, RoundResult, carry_on, restate, result_of
from ....games.kuku21.ledger import Party
from ....games.kuku21.recount import corrected_ending, corrections, countable, is_recount, keeping_counts
from ....games.kuku21.state import State
from ....play.moves import Amend
from ....play.submit import submit
from ....play.table import Table
from ....tables.log import Log, events_of
from ....tables.refusals import Missing, Stale
from ....web.guards import forms
from ....web.guards.access import Role, at_table
from ....web.guards.visitor import voice
from ....web.views.errors import status_of
from ....web.views.render import render_at
from .. import settling
from ..chips import PhoneChips, RealChips, has_real_chips
from ..position import Position
from .ledger import open_log, pages_of_set, was_played_out

MOST_COUNTED = 99_999
ROUNDS_OFFERED = 5

blueprint = Blueprint("amend", __name__, url_prefix="/t/<table_id>/games/<int:number>")


# Works out the query: the changes on offer, by the answer to "have the chips moved?". Empty if it changes nothing.
Proposal = Callable[[], dict[str, Amend]]


@blueprint.get("/rounds")
@at_table(Role.PLAYER)
def rounds(table: Table, number: int) -> str:
    """The latest rounds, each with what was logged, to choose the wrong one from."""
    log = open_log(table, number)
    latest_first = (
        (set_, round_, result_of(events_of(log.steps[page.moves[0] - 1 : page.moves[-1]])))
        for set_ in range(log.state.set_at_hand, 0, -1)
        for round_, page in sorted(pages_of_set(log, set_).items(), reverse=True)
        if was_played_out(log, page)
    )
    return render_at(table, "kuku21/rounds.html", rounds=list(islice(latest_first, ROUNDS_OFFERED)))


@blueprint.route("/amend/<int:set_>/<int:round_>", methods=["GET", "POST"])
@at_table(Role.PLAYER)
def amend(table: Table, number: int, set_: int, round_: int) -> ResponseReturnValue:
    log, say = open_log(table, number), voice()
    real_chips = has_real_chips(table.info)
    dealt, keep, end = _round_in(log, set_, round_)
    start, logged = log.state_after(keep), result_of(events_of(log.steps[keep:end]))
    wanted = logged
    if "preview" in request.args:
        ticked = (set(request.args.getlist(field)) for field in ("ceremony", "out"))
        wanted = RoundResult(*(frozenset(p for p in start.in_round if p in chosen) for chosen in ticked))
    page: dict[str, Any] = {"set": set_, "round": round_, "players": start.in_round, "logged": logged, "wanted": wanted}

    def propose() -> dict[str, Amend]:
        if wanted == logged:
            return {}
        since = _moves(log, dealt)
        page["recounted"] = recounted = any(map(is_recount, since))
        page["corrected"] = any(isinstance(move, m.Adjust) and not is_recount(move) for move in since)
        counted = _keeping_counts(log, dealt, keep, end, wanted) if recounted and real_chips else {}
        try:
            restated = restate(start, _moves(log, keep, end), wanted)
            after = carry_on(restated.state, _made_in(log, end))
        except Problem as problem:
            if counted:
                return counted
            if isinstance(problem, Misfit):
                page["misfit"] = end + problem.index + 1
                page["made_in"] = Position.of(log.state_after(end + problem.index))
            raise
        page["chips"] = (RealChips if real_chips else PhoneChips).preview(log.state, after, say)
        page["standing"] = list(settling.standing(log.state, after, say))
        page["turns_dropped"] = restated.turns_dropped
        change = Amend(keep, [*restated.moves, *_moves(log, end)], "amend")
        if not (real_chips and page["chips"]):
            return {"no": change}
        return {"no": change, **counted, "since" if recounted else "yes": replace(change, kind="catch_up")}

    return _preview_or_apply(table, "kuku21/amend.html", page, propose)


def _keeping_counts(log: Log, dealt: int, keep: int, end: int, wanted: RoundResult) -> dict[str, Amend]:
    """The amendment for a table whose later recount already took in the chips that it moves, if there is one."""
    arranged, played = (
        [move for move in _moves(log, *span) if not is_recount(move)] for span in ((dealt, keep), (keep, end))
    )
    try:
        start = log.try_moves(arranged, dealt)[-1].state if arranged else log.state_after(dealt)
        restated = restate(start, played, wanted)
        later = keeping_counts(restated.state, _made_in(log, end), log.state, due=len(arranged + played) < end - dealt)
        log.try_moves(moves := [*arranged, *restated.moves, *later], dealt)
    except Problem:
        return {}
    return {"counted": Amend(dealt, moves, "catch_up")}


@blueprint.route("/recount", methods=["GET", "POST"])
@at_table(Role.PLAYER)
def recount(table: Table, number: int) -> ResponseReturnValue:
    log = open_log(table, number)
    state, booked = log.state, countable(log.state)
    page: dict[str, Any] = {"booked": booked}

    def propose() -> dict[str, Amend]:
        if not has_real_chips(table.info):
            raise Problem("chips.nothing_to_count")
        counted = page["counted"] = {party: _count(party, chips) for party, chips in booked.items()}
        keep, moves = len(log.steps), corrections(state, counted)
        if not moves:
            return {}
        page["to_do"] = settling.chips_owed({p: booked[p] - counted[p] for p in booked}, state.seats, voice())
        if state.phase == "over":
            keep -= 1
            moves = corrected_ending(log.state_after(keep), _moves(log, keep)[0], counted)
        return {"yes": Amend(keep, moves, "catch_up")}

    return _preview_or_apply(table, "kuku21/recount.html", page, propose)


def _preview_or_apply(table: Table, template: str, page: dict[str, Any], propose: Proposal) -> ResponseReturnValue:
    actor = forms.actor()
    offers: dict[str, Amend] = {}
    problem, status, stale = None, 200, table.missed_by(actor, "log") is not None
    try:
        offers = propose() if "preview" in request.args else {}
        if request.method == "POST":
            # A preview may be older than a change to the phone, where there is nothing to ask.
            answer = request.form.get("moved") if has_real_chips(table.info) else None
            # With nothing left to offer, another phone has put the same thing right.
            if command := offers.get(answer or next(iter(offers), "")):
                submit(table, actor, command)
            elif offers:
                raise Stale([]) if stale else Problem("form.incomplete")
            return redirect(url_for("play.page", table_id=table.info.id), 303)
    except Stale:
        pass  # The page says so, over a preview of the game as it now is.
    except Problem as refusal:
        offers, problem, status = {}, refusal, status_of(refusal)
    page |= {"answers": list(offers), "stale": stale, "problem": problem, "id": forms.form_id()}
    return render_at(table, template, **page), 409 if stale else status


def _moves(log: Log, first: int, end: int | None = None) -> list[Any]:
    return [step.move for step in log.steps[first:end]]


def _made_in(log: Log, first: int) -> Iterator[tuple[State, Any]]:
    return ((log.state_after(step.number - 1), step.move) for step in log.steps[first:])


def _round_in(log: Log, set_: int, round_: int) -> tuple[int, int, int]:
    """How many moves came before the round, before its first card was played, and by its end.

    What was arranged before the first card is not the amendment's to change.
    """
    page = pages_of_set(log, set_).get(round_)
    if page is None or not was_played_out(log, page):
        raise Missing("amend.no_round")
    first = next(number for number in page.moves if not isinstance(log.steps[number - 1].move, m.TableMove))
    return page.moves[0] - 1, first - 1, page.moves[-1]


def _count(party: Party, booked: int) -> int:
    field = party or "pot"
    if not request.args.get(field, "").strip():
        return booked
    return forms.number(field, party or Term("kuku21.pot"), 0, MOST_COUNTED)
