"""A game whose cards are all known, and what one seat at it can tell. Whoever deals it supplies the chance."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..interface import Player
from . import sightings
from .action import Action
from .arrangements import EVERYTHING, FOOD, Slots, cards_at
from .cards import CARDS, SWAP_CARDS, Card, in_listing_order
from .crossings import Crossing, crossed_by
from .events import ShyBearEvent
from .memory import Clue
from .moves import Ask, Guess, Open, Reveal, ShyBearMove, Swap
from .notebook import Mark, as_lived
from .notes import places_in
from .sightings import Sighting
from .state import Layout, Spot

Shuffle = Callable[[Iterable[Card]], list[Card]]


class Turn(NamedTuple):
    """A turn, with any look or pass that it led to, as the seat saw it. The deal is a turn with no moves."""

    moves: tuple[ShyBearMove, ...]
    events: tuple[ShyBearEvent, ...]
    saw: dict[Sighting, tuple[Card, ...]]
    layout: Layout  # After it.
    own: dict[Spot, tuple[Card, ...]]  # The seat's hand and upright cards after it.


class Practice:
    """`cards` gives each slot's card, the food first. Crossings are numbered by turn."""

    def __init__(self, layout: Layout, cards: Sequence[Card], seat: Player, shuffled: Shuffle) -> None:
        self.layout, self.seat = layout, seat
        self.crossed: dict[Card, Crossing] = {}
        self.foods = CARDS
        self._cards, self._shuffled = list(cards), shuffled
        self._possible = EVERYTHING
        self.turns = [Turn((), (), self._live(sightings.as_dealt(layout, seat)), layout, self._own())]

    @property
    def food(self) -> Card:
        return self._cards[FOOD]

    def cards_in(self, slots: Slots) -> tuple[Card, ...]:
        return in_listing_order(self._cards[slot] for slot in slots)

    def whereabouts(self) -> dict[Card, frozenset[Spot]]:
        """Where each card can be, for all that the seat knows."""
        return places_in(self.layout, self._possible)

    def is_true(self, move: ShyBearMove) -> bool:
        """Whether the real cards bear out a legal move."""
        match move:
            case Ask(of=of, card=card, hit=False):
                return card not in self.cards_in(self.layout.within_reach(of))
            case Ask(of=of, card=card, source=source):
                return card in self.cards_in(self.layout.pile(Spot(source, of)))
            case Reveal(by, card) | Swap(by=by, card=card):
                return any(each in self.cards_in(self.layout.hand(by)) for each in ([card] if card else SWAP_CARDS))
            case Guess(card=card, right=right):
                return right == (card == self.food)
            case Open(by, cards):
                return in_listing_order(cards) == self.cards_in(self.layout.held(by))
        return True

    def play(self, move: ShyBearMove) -> None:
        """A legal and true move."""
        before, action = self.layout, Action(self.layout).play(move)
        so_far = Turn((), (), {}, before, {}) if before.phase == "turn" else self.turns.pop()
        if action.fact and len(action.fact.slots) == 1:
            self._bring_to(action.fact.slots[0], action.fact.cards)
        saw = self._live(as_lived(len(self.turns), before, move, self.seat))
        self.layout = action.layout
        moves, events = (*so_far.moves, move), (*so_far.events, *action.events)
        self.turns.append(Turn(moves, events, so_far.saw | saw, self.layout, self._own()))

    def _bring_to(self, slot: int, wanted: Sequence[Card]) -> None:
        """A move takes the top of a pile, so its owner puts the card that they mean there."""
        pile = next(slots for slots in self.layout.piles.values() if slot in slots)
        source = next(each for each in reversed(pile) if self._cards[each] in wanted)
        self._cards[slot], self._cards[source] = self._cards[source], self._cards[slot]

    def _live(self, parts: Iterable[Clue | Sighting]) -> dict[Sighting, tuple[Card, ...]]:
        """Move the real cards, and note all that the seat hears and sees, as a perfect notebook would."""
        saw = {}
        for part in parts:
            if isinstance(part, Sighting):
                saw[part] = self.cards_in(part.slots)
                for card in saw[part]:
                    self._learn(Mark(part, card).clue)
                continue
            self._learn(part)
            for slots in part.mixes:
                for slot, card in zip(slots, self._shuffled(self.cards_in(slots)), strict=True):
                    self._cards[slot] = card
        return saw

    def _learn(self, clue: Clue) -> None:
        self._possible = clue.after(self._possible)
        before, self.foods = self.foods, cards_at(self._possible, FOOD)
        self.crossed |= crossed_by(clue, before, self.foods)

    def _own(self) -> dict[Spot, tuple[Card, ...]]:
        return {spot: self.cards_in(self.layout.pile(spot)) for spot in sightings.own_piles(self.seat)}
