"""What a player can be shown to have known, looking back over a game."""

from collections.abc import Iterable

from .arrangements import EVERYTHING, FOOD, Fact, cards_at
from .cards import Card
from .memory import Clue
from .notebook import Mark, Notebook, Timeline


class Hindsight:
    """The rest of the game, and their `marks`, narrow down each card that they saw. They knew at least that much."""

    def __init__(self, timeline: Timeline, marks: Iterable[Mark]) -> None:
        seen = Notebook(timeline, marks).seen(timeline.sightings)
        self._unproven = [each.move for each in timeline.sightings if len(seen[each].sure) < len(each.slots)]
        self._foods: dict[int, tuple[Card, ...]] = {}
        possible = EVERYTHING
        for part in timeline.parts:
            if isinstance(part, Clue):
                clues = [part]
            else:
                clues = [Clue(part.move, None, Fact(part.slots, seen[part].possible), ())]
                clues += [Mark(part, card).clue for card in seen[part].sure]
            for clue in clues:
                possible = clue.after(possible)
            self._foods[clues[0].number] = cards_at(possible, FOOD)

    def foods(self, moves: int) -> tuple[Card, ...]:
        """What they could not rule out after this many moves, or a longer list if it is not `exact`."""
        return self._foods[moves]

    def exact(self, moves: int) -> bool:
        """Whether every card that they had seen by then is known."""
        return all(move > moves for move in self._unproven)
