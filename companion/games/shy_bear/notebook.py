"""What one player can know: the public clues, and the cards that they have marked as seen.

It keeps a Memory of its own and only reads the game's, so a mark can never change a verdict.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..interface import Player
from . import sightings
from .action import Action
from .arrangements import Arrangements, Fact, cards_among, cards_at, fitting
from .cards import Card, in_listing_order
from .crossings import Crossing, crossed_by
from .memory import Clue, Memory
from .moves import ShyBearMove
from .notes import places_in
from .sightings import Sighting
from .state import Layout, Spot, State


class Mark(NamedTuple):
    """The player says that this card was among those seen."""

    sighting: Sighting
    card: Card

    @property
    def clue(self) -> Clue:
        # The slots are in every order, so "the last is this card", then a mix, means "one of them is".
        slots = self.sighting.slots
        return Clue(self.sighting.move, None, Fact(slots[-1:], (self.card,)), (slots,) * (len(slots) > 1))


class Clash(NamedTuple):
    """Marks that cannot all be true. Nothing says which is wrong, so none of them is believed."""

    marks: tuple[Mark, ...]
    move: int | None  # The public move that showed it up. None when one of the marks did.


class Seen(NamedTuple):
    """What a sighting was of, going by everything known now."""

    sure: tuple[Card, ...]
    possible: tuple[Card, ...]


def as_lived(
    number: int, before: Layout, move: ShyBearMove, player: Player, *, believed: bool = True
) -> list[Clue | Sighting]:
    """One move's public clue, between what the player saw during it and what they held after it."""
    action = Action(before).play(move)
    seen = list(sightings.during(number, before, move, action, player))
    # Naming one card of a pile tells it from the others, until it is put back among them.
    put_back = [action.layout.pile(each.spot) for each in seen if each.kind == "looked_at"]
    mixes = (*action.mixes, *(pile for pile in put_back if len(pile) > 1))
    clue = Clue(number, move, action.fact if believed else None, mixes)
    return [*seen, clue, *sightings.after(number, before, action, player)]


class Timeline:
    """A game as one player lived it: the public clues, with that player's sightings in their places between them."""

    def __init__(self, player: Player, start: State, steps: Iterable[tuple[ShyBearMove, State]]) -> None:
        played = list(steps)
        self.state = played[-1][1] if played else start
        # A forced move makes the referee forget what was said before it. The cards still moved.
        believed = {clue.number for clue in self.state.memory.clues() if clue.fact}
        self.parts: list[Clue | Sighting] = [*sightings.as_dealt(start.layout, player)]
        before = start.layout
        for number, (move, state) in enumerate(played, 1):
            self.parts += as_lived(number, before, move, player, believed=number in believed)
            before = state.layout
        self.sightings = [part for part in self.parts if isinstance(part, Sighting)]

    def holding(self) -> list[Sighting]:
        """The player's hand and upright cards as they are now."""
        latest = {each.spot: each for each in self.sightings if each.kind == "held"}
        return [each for spot, each in latest.items() if self.state.layout.pile(spot)]


class Notebook:
    """`marks` are those believed, and `clashes` holds the rest. `crossed` has the cards that cannot be the food."""

    def __init__(self, timeline: Timeline, marks: Iterable[Mark]) -> None:
        self.timeline = timeline
        self.marks = list(marks)
        self.clashes: list[Clash] = []
        while clash := self._read_through(self.marks):
            self.clashes.append(clash := self._narrowed(clash))
            self.marks = [mark for mark in self.marks if mark not in clash.marks]

    def whereabouts(self) -> dict[Card, frozenset[Spot]]:
        return places_in(self.timeline.state.layout, self._memory.possible())

    def seen(self, wanted: Collection[Sighting]) -> dict[Sighting, Seen]:
        """Later clues count too: marking the card that you kept says which one you passed."""
        found, moments = {}, self._with_hindsight()
        length, possible = next(moments)
        for sighting in sorted(wanted, key=self._lengths.__getitem__, reverse=True):
            while length > self._lengths[sighting]:
                length, possible = next(moments)
            maybe = {card for slot in sighting.slots for card in cards_at(possible, slot)}
            found[sighting] = Seen(cards_among(possible, sighting.slots), in_listing_order(maybe))
        return found

    def _with_hindsight(self) -> Iterator[tuple[int, Arrangements]]:
        """Going back a clue at a time: how many clues there were, and what can have been so just then."""
        length, possible = self._memory.length, self._memory.possible()
        yield length, possible
        for clue, before in self._memory.looking_back():
            length, possible = length - 1, clue.unmixed(possible) & before
            if clue.fact:
                possible &= fitting(clue.fact)
            yield length, possible

    def _narrowed(self, clash: Clash) -> Clash:
        """A later move may have shown which of the marks is the wrong one."""
        for spared in clash.marks if len(clash.marks) > 1 else ():
            if smaller := self._read_through([mark for mark in clash.marks if mark != spared]):
                return self._narrowed(smaller)
        return clash

    def _read_through(self, marks: Sequence[Mark]) -> Clash | None:
        """Add up the clues and marks in order, and stop at the first that nothing fits."""
        self._memory = Memory()
        self.crossed: dict[Card, Crossing] = {}
        self._lengths: dict[Sighting, int] = {}  # How many clues the memory held once each was over.
        read: list[Mark] = []
        for part in self.timeline.parts:
            if isinstance(part, Clue):
                if not self._add(part):
                    return Clash(self._to_blame(part, read), part.number)
                continue
            for mark in (mark for mark in marks if mark.sighting == part):
                if not self._add(mark.clue):
                    return Clash((*self._to_blame(mark.clue, read), mark), None)
                read.append(mark)
            self._lengths[part] = self._memory.length
        return None

    def _add(self, clue: Clue) -> bool:
        if (memory := self._memory.adding(clue)) is None:
            return False
        self.crossed |= crossed_by(clue, self._memory.food_candidates, memory.food_candidates)
        self._memory = memory
        return True

    def _to_blame(self, refused: Clue, read: Sequence[Mark]) -> tuple[Mark, ...]:
        """The marks that rule a clue out. It walks back as blame.py does, but never waives a public fact."""
        assert refused.fact  # Mixing alone rules nothing out.
        needed, marks, blamed = fitting(refused.fact), reversed(read), list[Mark]()
        for clue, before in self._memory.looking_back():
            if not needed:
                break
            needed = clue.unmixed(needed)
            if clue.move is None:
                mark = next(marks)
                if not needed & before:
                    continue
                blamed.insert(0, mark)
            if clue.fact:
                needed &= fitting(clue.fact)
        return tuple(blamed)
