"""Bringing the ledger into line with the real chips."""

from collections.abc import Mapping

from ..interface import Move, Problem
from . import KUKU21
from . import moves as m
from .ledger import Party
from .settling import holdings, settle
from .state import State

# Release 1 marked a recount only by this note, in the language of whoever made it.
_OLD_NOTES = ("Recount", "数え直し")


def is_recount(move: Move) -> bool:
    return isinstance(move, m.Adjust) and (move.recount or move.note in _OLD_NOTES)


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
    # What the last move paid is taken off the count, so that it can be played again after the corrections.
    earlier = {
        party: chips + counted.get(party, 0) - countable(ended).get(party, 0)
        for party, chips in countable(before).items()
    }
    if min(earlier.values()) >= 0:
        moves = [*corrections(before, earlier), last]
        if (state := _after(before, moves)).phase == "over" and countable(state) == counted:
            return moves
    # With those chips the last move would not have ended the game as it did, so the game is stopped at the count.
    leavers: dict[Party, int] = {party: ended.chips[party] for party in before.seats if party not in ended.seats}
    return [*corrections(before, {**counted, **leavers}), last if leavers else m.End()]


def _after(state: State, moves: list[m.KukuMove]) -> State:
    for move in moves:
        state = KUKU21.play(state, move).state
    return state
