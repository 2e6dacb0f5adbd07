"""When and why each card was ruled out as the food."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from .cards import Card
from .memory import Clue
from .moves import Guess, Swap

# "seen" is in private. "swapped" had to be the card swapped in. "cornered" lost to a card with nowhere else to be.
Why = Literal["dealt", "seen", "shown", "guessed", "swapped", "cornered", "worked_out"]


class Crossing(NamedTuple):
    move: int  # 0 for the deal.
    why: Why


def crossed_by(clue: Clue, before: Collection[Card], after: Collection[Card]) -> dict[Card, Crossing]:
    """The cards that one clue ruled out, given what the food could be `before` it and `after` it."""
    lost = [card for card in before if card not in after]
    return {card: Crossing(clue.number, _why(card, clue, lost, after)) for card in lost}


def _why(card: Card, clue: Clue, lost: Collection[Card], left: Collection[Card]) -> Why:
    named = clue.fact.cards if clue.fact else ()
    if clue.move is None and card in named:
        return "seen" if clue.number else "dealt"
    if clue.fact and clue.fact.face_up and card in named:
        return "shown"
    if isinstance(clue.move, Guess) and clue.move.card == card:
        return "guessed"
    if isinstance(clue.move, Swap) and (clue.move.card == card or set(lost) <= set(named)):
        return "swapped"
    return "cornered" if len(left) == 1 else "worked_out"
