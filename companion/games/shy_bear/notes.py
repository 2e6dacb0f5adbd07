"""Deductions for the notes and the review. Each of them would spoil a game that is played from memory."""

from typing import Literal, NamedTuple

from ..interface import Move, Player
from .arrangements import Arrangements, Fact, cards_at, fitting
from .cards import CARDS, Card
from .moves import Ask, Guess
from .state import Layout, Spot, State


class Slip(NamedTuple):
    """A question whose answer the log already gave, or a guess that it had ruled out."""

    kind: Literal["sure_hit", "sure_miss", "ruled_out"]
    by: Player
    card: Card
    of: Player | None = None


def food_candidates(state: State) -> tuple[Card, ...]:
    return state.memory.food_candidates


def whereabouts(state: State) -> dict[Card, frozenset[Spot]]:
    """Where each card can still be, going by the log."""
    return places_in(state.layout, state.memory.possible())


def places_in(layout: Layout, possible: Arrangements) -> dict[Card, frozenset[Spot]]:
    """Where each card is in any of these arrangements, in listing order."""
    # The cards of a pile are not told apart, so one slot speaks for the pile.
    contents = {spot: cards_at(possible, slots[0]) for spot, slots in layout.piles.items() if slots}
    contents[Spot("plaza")] = layout.plaza
    if layout.acorn_owner is not None:
        contents[Spot("acorn", layout.acorn_owner)] = ("acorn",)
    return {card: frozenset(spot for spot, cards in contents.items() if card in cards) for card in CARDS}


def slips(before: State, move: Move) -> tuple[Slip, ...]:
    """What a legal `move` overlooked, going by the log up to it and not by what its player had seen in private."""
    if isinstance(move, Guess) and move.card not in food_candidates(before):
        return (Slip("ruled_out", move.by, move.card),)
    if isinstance(move, Ask):
        possible = before.memory.possible()
        missing = possible & fitting(Fact.none_is(before.layout.within_reach(move.of), move.card))
        if not missing:
            return (Slip("sure_hit", move.by, move.card, move.of),)
        if missing == possible:
            return (Slip("sure_miss", move.by, move.card, move.of),)
    return ()
