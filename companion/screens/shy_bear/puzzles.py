"""Dealing a puzzle from a seed.

The players hunt one card, and the game stops when the puzzle's seat has cornered it, or all but. A link must open the
same puzzle everywhere and for good. So the only chance is `Random.random`, whose sequence Python promises to keep, and
nothing depends on the order of a set.
"""

from collections.abc import Iterable
from datetime import date
from random import Random
from typing import NamedTuple, TypeVar

from ...games.interface import Player
from ...games.shy_bear import events as bear
from ...games.shy_bear.action import Action
from ...games.shy_bear.cards import CARDS, Card
from ...games.shy_bear.legality import legal_moves
from ...games.shy_bear.moves import Ask, End, Guess, Look, Recover, Reveal, ShyBearMove, ShyBearOptions, Swap
from ...games.shy_bear.practice import Practice
from ...games.shy_bear.state import Layout, Spot

SEEN, MISSES, MOVED = LEVELS = (1, 2, 3)
PLAYERS = YOU, *_ = tuple(map(Player, ("rabbit", "fox", "frog", "penguin")))

_NOT_YET = 1 / 3
_TURNS = {SEEN: range(3, 9), MISSES: range(4, 9), MOVED: range(5, 11)}
_MOVING = bear.Swapped | bear.HoneyPassed | bear.ChestnutPassed

T = TypeVar("T")


class Puzzle(NamedTuple):
    level: int
    seed: int

    @classmethod
    def of_day(cls, day: date) -> "Puzzle":
        """The levels take turns."""
        return cls(LEVELS[day.toordinal() % len(LEVELS)], day.year * 10_000 + day.month * 100 + day.day)

    @property
    def day(self) -> date | None:
        """The day whose puzzle it is, if any."""
        try:
            day = date.fromisoformat(str(self.seed))
        except ValueError:
            return None
        return day if self == self.of_day(day) else None

    def deal(self) -> Practice:
        chance = Random(self.seed * 10 + self.level)
        # Both are settled first, so that neither leans towards what is easiest to deal.
        knowable, food = chance.random() >= _NOT_YET, CARDS[int(chance.random() * len(CARDS))]
        while True:
            if game := _Hunt(chance, self.level, food, knowable=knowable).play():
                return game


class _Hunt:
    """One try at a puzzle."""

    def __init__(self, chance: Random, level: int, food: Card, *, knowable: bool) -> None:
        self._chance, self._level, self._knowable = chance, level, knowable
        others = self._shuffled(card for card in CARDS if card != food)
        # With three players two cards are spares, and it takes the Insect to see both.
        players = PLAYERS[:3] if "insect" in others[:2] else PLAYERS
        layout = Layout.dealt(players, self._shuffled(players)[0], ShyBearOptions())
        self._game = Practice(layout, [food, *others], YOU, self._shuffled)
        self._hunted = food if knowable else self._shuffled([food, *others[2:]])[0]
        self._missed = self._moved = False

    def play(self) -> Practice | None:
        game, turns = self._game, _TURNS[self._level]
        while game.layout.statuses[YOU] == "in":
            if self._hunted not in game.foods:
                self._hunted = game.food
            hiding = game.whereabouts()[self._hunted] - {Spot("food")}
            if game.layout.phase == "turn":
                played = len(game.turns) - 1
                if (not hiding if self._knowable else len(hiding) == 1) and played in turns and self._suits_level():
                    return game
                if not hiding or played == turns[-1]:
                    break
            # The last hiding place is left alone until cards have moved.
            waits = self._level == MOVED and not self._moved and len(hiding) == 1
            if (move := self._choose(frozenset() if waits else hiding)) is None:
                break
            game.play(move)
            self._moved |= self._missed and any(isinstance(event, _MOVING) for event in game.turns[-1].events)
            self._missed |= isinstance(move, Ask) and not move.hit and move.card == self._hunted
        return None

    def _suits_level(self) -> bool:
        """Beyond the first level, ticking off the cards that were seen must not be enough."""
        seen = sum(crossing.why in ("dealt", "seen", "shown") for crossing in self._game.crossed.values())
        if self._level == SEEN:
            return True
        return seen < len(CARDS) - 1 and self._missed and (self._level == MISSES or self._moved)

    def _choose(self, hiding: frozenset[Spot]) -> ShyBearMove | None:
        game = self._game
        moves = [move for move in legal_moves(game.layout) if not isinstance(move, Guess | End) and game.is_true(move)]
        weighted = [(move, weight) for move in moves if (weight := self._weight(move, hiding))]
        if not weighted:
            return None
        return max(weighted, key=lambda each: self._chance.random() * each[1])[0]

    def _weight(self, move: ShyBearMove, hiding: frozenset[Spot]) -> float:
        """How much the puzzle wants this move. The hunted card may still be in the `hiding` places."""
        level, layout = self._level, self._game.layout
        match move:
            case Ask(hit=False) if level == SEEN:
                return 0
            case Ask(by, of, card, hit=False):
                # The asker lays a card down, out of the reach of questions.
                buries = Spot("hand", by) in hiding
                if card == self._hunted and Spot("hand", of) in hiding:
                    return 2 if buries else 12
                return 0.1 if buries else 2
            case Ask(card=card) | Reveal(card=card) if card == self._hunted:
                return 0
            case Ask(of=owner) | Reveal(by=owner):
                events = Action(layout).play(move).events
                if any(isinstance(event, bear.AppleShuffled) for event in events):
                    return 0
                if any(isinstance(event, _MOVING) for event in events):
                    return self._moving_weight() * (5 if move.card == "chestnut" else 1)
                if owner == YOU:
                    return 20 if isinstance(move, Reveal) else 0.2
                return 6 if Spot("hand", owner) in hiding else 1
            case Swap(card=card):
                return 0 if card else self._moving_weight()
            case Recover(by, facing):
                return 6 if Spot(facing, by) in hiding else 0.5
            case Look(by, hands, places):
                spots = [*(Spot("hand", of) for of in hands or ()), *map(Spot.at, places or ())]
                # Cards from two hands would be shuffled back.
                return 0 if len(set(hands or ())) > 1 else 10 ** (len(spots) + sum(spot in hiding for spot in spots))
        return 1

    def _moving_weight(self) -> float:
        """Cards move best once there is a miss to keep track of."""
        if self._level < MOVED:
            return 0
        return 20 if self._missed and not self._moved else 2

    def _shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self._chance.random())
