"""Bringing the ledger into line with the real chips."""

from collections.abc import Iterable, Mapping

from ..interface import Move, Problem
from . import KUKU21
from . import moves as m
from .amendment import carry_on
from .ledger import Party
from .settling import holdings, settle
from .state import State


def is_recount(move: Move) -> bool:
    return isinstance(move, m.Adjust) and move.recount


def countable(state: State) -> dict[Party, int]:
    """What the ledger gives those who are seated, and the pot. Leavers have taken theirs away."""
    return {party: chips for party, chips in holdings(state).items() if party is None or party in state.seats}


def corrections(state: State, counted: Mapping[Party, int]) -> list[m.KukuMove]:
    booked = countable(state)
    found, expected = sum(counted.values()), sum(booked.values())
    if found != expected:
        key = "recount.too_many" if found > expected else "recount.too_few"
        raise Problem(key, found=found, expected=expected, n=abs(found - expected))
    return [m.Adjust(*hand_over, recount=True) for hand_over in settle(booked, counted)]


def corrected_ending(before: State, last: m.KukuMove, counted: Mapping[Party, int]) -> list[m.KukuMove]:
    """What replaces the move that ended a game, since nothing may follow it, for it to end on `counted`."""
    ended = KUKU21.play(before, last).state
    if not corrections(ended, counted):
        return []
    paid_last = {party: holdings(ended)[party] - chips for party, chips in countable(before).items()}
    closing = {party: counted.get(party, holdings(ended)[party]) for party in paid_last}
    # Best is to correct the chips just before that move. If it would then go differently, the game stops at the count.
    for wanted, ending in (({p: closing[p] - paid_last[p] for p in closing}, last), (closing, m.End())):
        if min(wanted.values()) >= 0:
            state = _after(before, moves := [*corrections(before, wanted), ending])
            if state.phase == "over" and countable(state) == counted:
                return moves
    raise Problem("recount.too_late")


def keeping_counts(
    state: State, later: Iterable[tuple[State, m.KukuMove]], end: State, *, due: bool = False
) -> list[m.KukuMove]:
    """The moves after an amended round, with each recount redone so that it still arrives at what was counted.

    Each move comes with the state that it was first made in, and `end` followed the last of them.
    With `due`, a recount was taken out of the round itself, and is made up for first.
    """
    moves: list[m.KukuMove] = []
    for made_in, move in later:
        if is_recount(move):
            due = True
            continue
        redone = corrections(state, countable(made_in)) if due else []
        state, due = carry_on(_after(state, redone), [(made_in, move)]), False
        moves += [*redone, move]
    return [*moves, *corrections(state, countable(end))] if due else moves


def _after(state: State, moves: Iterable[m.KukuMove]) -> State:
    for move in moves:
        state = KUKU21.play(state, move).state
    return state
