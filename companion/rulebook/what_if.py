"""What the games' what-ifs share: the questions, the answers, and an imaginary table to try moves at."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Protocol

from ..games.interface import Event, Game, Illegal, Move, Player
from .cards import CardRules
from .rulings import TableOptions

EXAMPLE_PLAYERS = AKI, BEN, CHIE, DAN = Player("aki"), Player("ben"), Player("chie"), Player("dan")

# What a run of moves led to, or the referee's reason for refusing one.
Outcome = tuple[Event, ...] | Illegal


class Pick(NamedTuple):
    """One thing to choose: a card by its slug, how it came into play, or a table option."""

    name: str
    kind: Literal["card", "how", "option"]
    values: tuple[str, ...]
    default: str


class Holding(NamedTuple):
    """How a player ends up. With no card, they are out."""

    who: Player
    card: CardRules | None


class Branch(NamedTuple):
    """One way that the situation can go."""

    name: str
    outcomes: tuple[Outcome, ...]
    holdings: tuple[Holding, ...] = ()


class Forecast(NamedTuple):
    branches: list[Branch]
    rulings: list[str]  # Those on the cards in this situation. The narration of the outcomes cites more.


class WhatIf(Protocol):
    def picks(self, options: TableOptions | None) -> tuple[Pick, ...]:
        """There is always a `card` and a `how`."""

    def answer(self, chosen: Mapping[str, str], options: TableOptions | None) -> Forecast:
        """For a table with these options. With None, for the defaults and any alternative that matters."""


class Trial:
    """An imaginary table."""

    def __init__(self, game: Game[Any], state: Any) -> None:
        self.game = game
        self.state = state
        self.outcomes: list[Outcome] = []

    def set_up(self, *moves: Move) -> None:
        """Play moves that are no part of the answer."""
        for move in moves:
            self.state = self.game.play(self.state, move).state

    def attempt(self, *moves: Move) -> bool:
        """Play moves as one tap. If the referee refuses, its reason is the outcome."""
        state, events = self.state, list[Event]()
        for move in moves:
            if illegal := self.game.check(state, move):
                self.outcomes.append(illegal)
                return False
            state, happened = self.game.play(state, move)
            events += happened
        self.state = state
        self.outcomes.append(tuple(events))
        return True
