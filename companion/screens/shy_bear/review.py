"""What the log says of the hidden cards, for the notes and the review."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ...games.interface import Problem
from ...games.shy_bear import Spot, State, food_candidates, slips, whereabouts
from ...games.shy_bear.cards import CARDS, Card
from ...games.shy_bear.state import Layout
from ...tables.info import GameInfo
from ...tables.log import Log, Step
from ...words.narrator import Line
from ...words.voice import Voice
from .drawing import piles_of
from .narrator import NARRATOR, tell_slip


class Moment(NamedTuple):
    """One move, and what it told a perfect memory."""

    number: int
    lines: list[Line]
    forced: bool
    slips: list[str]
    candidates: tuple[Card, ...]
    narrowed: bool  # Or widened, when a forced move made the referee forget.


class Grid(NamedTuple):
    cards: list[Card]  # Those still hidden.
    rows: dict[Spot, list[str]]  # For each card: "must", "may" or "no".


def grid_of(layout: Layout, where: Mapping[Card, Collection[Spot]]) -> Grid:
    cards = [card for card in CARDS if not layout.is_face_up(card)]
    held = [pile.spot for player in layout.players for pile in piles_of(layout, player)]
    spares = [Spot.at(place) for place in layout.places() if place.table]

    def sign(card: Card, spot: Spot) -> str:
        return "no" if spot not in where[card] else "must" if len(where[card]) == 1 else "may"

    return Grid(cards, {spot: [sign(card, spot) for card in cards] for spot in [Spot("food"), *held, *spares]})


class Review:
    def __init__(self, game: GameInfo, log: Log, say: Voice) -> None:
        # Routes check this too. Here it stops a template from spoiling a game by mistake.
        if game.secret:
            raise Problem("guard.secret")
        self._log = log
        self._say = say

    def moments(self) -> list[Moment]:
        return [self._moment(step) for step in self._log.steps]

    def moment(self, number: int) -> Moment:
        return self._moment(self._log.steps[number - 1])

    def grid(self, moves: int) -> Grid:
        """Where each card can be after this many moves."""
        state: State = self._log.state_after(moves)
        return grid_of(state.layout, whereabouts(state))

    def foods(self, moves: int) -> tuple[Card, ...]:
        return food_candidates(self._log.state_after(moves))

    def _moment(self, step: Step) -> Moment:
        before, candidates = self._log.state_after(step.number - 1), food_candidates(step.state)
        # A forced move shows that the log was wrong, so it cannot be held against the player.
        overlooked = () if step.move.force else slips(before, step.move)
        return Moment(
            step.number,
            NARRATOR.tell(step.events, self._say),
            step.move.force,
            [tell_slip(slip, self._say) for slip in overlooked],
            candidates,
            candidates != food_candidates(before),
        )
