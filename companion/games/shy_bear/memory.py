"""What the referee remembers: the clue in each move, and the arrangements that fit them all."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .arrangements import EVERYTHING, FOOD, Arrangements, Fact, Slots, cards_at, fitting, mixed, pack, unpack
from .cards import CARDS, Card
from .moves import ShyBearMove

# Every state is kept for undo, so only one in this many stores its arrangements. The rest are worked out again.
_SNAPSHOT_EVERY = 8


class Clue(NamedTuple):
    """What one move said about the cards, and then which of them it mixed up."""

    number: int
    move: ShyBearMove | None  # None for a mark in a private notebook.
    fact: Fact | None
    mixes: tuple[Slots, ...]

    def after(self, possible: Arrangements) -> Arrangements:
        if self.fact:
            possible = possible & fitting(self.fact)
        for slots in self.mixes:
            possible = mixed(possible, slots)
        return possible

    def unmixed(self, possible: Arrangements) -> Arrangements:
        """The arrangements from which this move's mixing could have led to one of `possible`."""
        for slots in reversed(self.mixes):
            possible = mixed(possible, slots)
        return possible


class Stretch(NamedTuple):
    """The clues from one snapshot to the next, oldest first, and what was possible before them."""

    start: Arrangements
    clues: list[Clue]

    def looking_back(self) -> Iterator[tuple[Clue, Arrangements]]:
        """Each clue, newest first, with the arrangements that were possible just before it."""
        befores = [self.start]
        for clue in self.clues[:-1]:
            befores.append(clue.after(befores[-1]))
        return zip(reversed(self.clues), reversed(befores), strict=True)

    def unmixed(self, possible: Arrangements) -> Arrangements:
        for clue in reversed(self.clues):
            possible = clue.unmixed(possible)
        return possible


@dataclass(frozen=True, slots=True, eq=False)
class Memory:
    """A chain of clues, newest first, which shares all its earlier links with earlier states."""

    food_candidates: tuple[Card, ...] = CARDS
    length: int = 0
    _link: tuple[Clue, "Memory"] | None = field(default=None, repr=False)
    _snapshot: bytes | None = field(default=None, repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Memory) and list(self.clues()) == list(other.clues())

    def adding(self, clue: Clue) -> "Memory | None":
        """None if no arrangement fits the clue."""
        if not clue.fact and not clue.mixes:
            return self
        possible = clue.after(self.possible())
        if not (candidates := cards_at(possible, FOOD)):
            return None
        length = self.length + 1
        return Memory(candidates, length, (clue, self), None if length % _SNAPSHOT_EVERY else pack(possible))

    def forcing(self, clue: Clue) -> "Memory":
        """Forget all but the face-up cards, then add the clue, without its fact if even then it cannot fit."""
        memory = Memory()
        for old in reversed(list(self.clues())):
            if old.fact and old.fact.face_up:
                memory = memory.adding(old._replace(mixes=())) or memory
        return memory.adding(clue) or memory

    def possible(self) -> Arrangements:
        start, clues = self._since_snapshot()
        possible = start._stored()
        for clue in clues:
            possible = clue.after(possible)
        return possible

    def clues(self) -> Iterator[Clue]:
        """Newest first."""
        memory = self
        while memory._link:
            clue, memory = memory._link
            yield clue

    def stretches(self) -> Iterator[Stretch]:
        """Newest first."""
        memory = self
        while memory._link:
            newest, earlier = memory._link
            memory, clues = earlier._since_snapshot()
            yield Stretch(memory._stored(), [*clues, newest])

    def looking_back(self) -> Iterator[tuple[Clue, Arrangements]]:
        """Each clue, newest first, with the arrangements that were possible just before it."""
        for stretch in self.stretches():
            yield from stretch.looking_back()

    def _since_snapshot(self) -> tuple["Memory", list[Clue]]:
        memory, clues = self, []
        while memory._link and not memory._snapshot:
            clue, memory = memory._link
            clues.append(clue)
        return memory, clues[::-1]

    def _stored(self) -> Arrangements:
        return unpack(self._snapshot) if self._snapshot else EVERYTHING
