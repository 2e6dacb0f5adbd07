"""What the log says of a round's cards, and whether any deal could fit it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..interface import Player
from .moves import NUMBERS

# A card is known by whom it was dealt to, or by the number of the move that drew it.
CardId = Player | int

ANY_NUMBER = frozenset(NUMBERS)
COPIES = 2


class Clue(NamedTuple):
    move: int
    card: CardId
    numbers: frozenset[int]


def could_be_dealt(clues: Iterable[Clue]) -> bool:
    possible: dict[CardId, frozenset[int]] = {}
    for clue in clues:
        possible[clue.card] = possible.get(clue.card, ANY_NUMBER) & clue.numbers
    # AllTables's condition. A clue leaves one number, House-or-Horse, or more cards than a round can use,
    # so only the sets that occur can run short, never a union of them.
    return all(
        sum(other <= numbers for other in possible.values()) <= COPIES * len(numbers)
        for numbers in set(possible.values())
    )


def known_before(clues: Collection[Clue], latest: int, blamed: Collection[int]) -> Clue | None:
    """The blamed clue about a card that move `latest` says is something else. None if the clash is one of counting."""
    new = [clue for clue in clues if clue.move == latest]
    old = [clue for clue in clues if clue.move in blamed]
    return next((was for was in old for now in new if was.card == now.card and not was.numbers & now.numbers), None)


def clashing_moves(clues: Collection[Clue], latest: int) -> set[int]:
    """Earlier moves that are enough to rule out move `latest`, with none to spare."""

    def clash(moves: set[int]) -> bool:
        return not could_be_dealt(clue for clue in clues if clue.move == latest or clue.move in moves)

    earlier = {clue.move for clue in clues} - {latest}
    if clash(set()):
        return set()
    for move in sorted(earlier, reverse=True):
        if clash({move}):
            return {move}
    for move in sorted(earlier):
        if clash(earlier - {move}):
            earlier.remove(move)
    return earlier
