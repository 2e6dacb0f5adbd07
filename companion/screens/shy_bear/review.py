"""What the log says of the hidden cards, for the notes and the review."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from ...games.interface import Player, Problem
from ...games.shy_bear import Spot, State, food_candidates, slips, whereabouts
from ...games.shy_bear.cards import CARDS, Card, card_name
from ...games.shy_bear.hindsight import Hindsight
from ...games.shy_bear.moves import Guess
from ...games.shy_bear.state import Layout
from ...tables.info import GameInfo
from ...tables.log import Log, Step
from ...words.narrator import Line
from ...words.voice import Voice
from .drawing import piles_of
from .narrator import NARRATOR, tell_slip

MOST_LESSONS = 3
_MOST_MOVES_IN_HINDSIGHT = 100  # A real game is far shorter, and each page would work through them all.
# What a move can teach, from what matters most.
_KINDS = ("sure", "lucky", "maybe_lucky", "knowable", "ruled_out", "too_soon", "sure_miss", "sure_hit")


class Lesson(NamedTuple):
    kind: str
    who: Player | None  # None for the whole table.
    text: str
    foods: tuple[Card, ...] = ()  # Those that it says were possible.


class Moment(NamedTuple):
    """One move, and what it told a perfect memory."""

    number: int
    lines: list[Line]
    forced: bool
    lessons: list[Lesson]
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
    def __init__(self, game: GameInfo, log: Log, say: Voice, hindsight: Callable[[Player], Hindsight]) -> None:
        # Routes check this too. Here it stops a template from spoiling a game by mistake.
        if game.secret:
            raise Problem("guard.secret")
        self._game, self._log, self._say, self._hindsight_of = game, log, say, hindsight

    @cached_property
    def moments(self) -> list[Moment]:
        return [self._moment(step) for step in self._log.steps]

    def moment(self, number: int) -> Moment:
        return self._moment(self._log.steps[number - 1])

    def that_mattered(self) -> list[Moment]:
        """In the order played, each with one lesson."""
        taught = [each._replace(lessons=[lesson]) for each in self.moments for lesson in each.lessons]
        taught.sort(key=lambda each: (_KINDS.index(each.lessons[0].kind), -each.number))
        return sorted(taught[:MOST_LESSONS], key=lambda each: each.number)

    def grid(self, moves: int) -> Grid:
        """Where each card can be after this many moves."""
        state: State = self._log.state_after(moves)
        return grid_of(state.layout, whereabouts(state))

    def foods(self, moves: int) -> tuple[Card, ...]:
        return food_candidates(self._log.state_after(moves))

    def _moment(self, step: Step) -> Moment:
        lines, candidates = NARRATOR.tell(step.events, self._say), self.foods(step.number)
        # A forced move shows that the log was wrong, so it cannot be held against the player.
        lessons = [] if step.move.force else list(self._lessons(step))
        narrowed = candidates != self.foods(step.number - 1)
        return Moment(step.number, lines, step.move.force, lessons, candidates, narrowed)

    def _lessons(self, step: Step) -> Iterator[Lesson]:
        if isinstance(step.move, Guess):
            yield self._guess(step.move, step.number - 1)
        else:
            overlooked = slips(self._log.state_after(step.number - 1), step.move)
            yield from (Lesson(slip.kind, slip.by, tell_slip(slip, self._say)) for slip in overlooked)
        if self._knowable and self._knowable[0] == step.number:
            yield self._knowable[1]

    def _guess(self, guess: Guess, moves: int) -> Lesson:
        """Luck is claimed only when every card that the guesser had seen is known."""
        public, own = self.foods(moves), self._hindsights.get(guess.by)
        foods = own.foods(moves) if own else public
        exact = own is not None and own.exact(moves)
        basis = "own" if exact else "table" if foods == public else "some"
        facts = {"who": guess.by, "n": len(foods), "card": card_name(guess.card)}
        if guess.card not in foods:
            kind, verdict = "ruled_out", "lesson.own_ruled_out" if guess.card in public else "slip.ruled_out"
        else:
            kind = "too_soon" if not guess.right else "sure" if len(foods) == 1 else "lucky" if exact else "maybe_lucky"
            verdict = f"lesson.{kind}"
        said = [self._say(f"shy_bear.lesson.{basis}", **facts), self._say(f"shy_bear.{verdict}", **facts)]
        return Lesson(kind, guess.by, self._say.sentences(said), foods)

    @cached_property
    def _knowable(self) -> tuple[int, Lesson] | None:
        """The first move after which someone still playing is proved to have had enough to name the food."""
        for step in self._log.steps:
            if step.state.layout.phase == "over":
                break
            public = self.foods(step.number)
            # A later forced move may have shown that this was a mistake.
            if len(public) == 1 and public == self.foods(len(self._log.steps)):
                said = self._say("shy_bear.lesson.table_knew", card=card_name(public[0]))
                return step.number, Lesson("knowable", None, said, public)
            playing = step.state.layout.not_out()
            # A wrong guesser has seen the food, and is on the way out.
            leaving = step.state.layout.turn if step.state.layout.phase == "open" else None
            for player, own in self._hindsights.items():
                if player in playing and player != leaving and len(foods := own.foods(step.number)) == 1:
                    said = self._say("shy_bear.lesson.player_knew", who=player, card=card_name(foods[0]))
                    return step.number, Lesson("knowable", player, said, foods)
        return None

    @cached_property
    def _hindsights(self) -> dict[Player, Hindsight]:
        """None until the ending is final, since they draw on notebooks. None from a log that is known to be wrong."""
        steps = self._log.steps
        if not self._game.final or len(steps) > _MOST_MOVES_IN_HINDSIGHT or any(step.move.force for step in steps):
            return {}
        return {player: self._hindsight_of(player) for player in self._log.players}
