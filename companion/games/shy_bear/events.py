"""What a move led to. Events hold only what the whole table saw or heard, and nothing deduced."""

from typing import Literal

import msgspec

from ..interface import Event, Player
from .cards import Card
from .moves import Facing, Place

# What was done. The events of every move begin with one of these.


class Asked(Event, frozen=True):
    by: Player
    of: Player
    card: Card
    hit: bool
    upright: bool = False  # The card that was hit lay face down.


class Swapped(Event, frozen=True):
    by: Player
    place: Place
    card: Card | None = None


class Revealed(Event, frozen=True):
    by: Player
    card: Card


class Recovered(Event, frozen=True):
    by: Player
    facing: Facing


class Guessed(Event, frozen=True):
    by: Player
    card: Card
    right: bool


class LookedAtHands(Event, frozen=True):
    by: Player
    hands: tuple[Player, ...]


class LookedAtPlaces(Event, frozen=True):
    by: Player
    places: tuple[Place, ...]


class ChoseFacings(Event, frozen=True):
    who: tuple[Player, ...]


class Opened(Event, frozen=True):
    by: Player
    cards: tuple[Card, ...]


class Abandoned(Event, frozen=True):
    pass


# What followed.


class LaidDown(Event, frozen=True):
    who: Player
    after: Literal["question", "guess"]


class WentToPlaza(Event, frozen=True):
    who: Player
    card: Card


class AcornKept(Event, frozen=True):
    who: Player


class NoEffect(Event, frozen=True):
    """The card does nothing when it is hit."""

    card: Card


class NothingMoved(Event, frozen=True):
    """The card's effect found too few cards or players to work on."""

    card: Literal["grapes", "insect", "chestnut", "honey", "apple"]


class MayLook(Event, frozen=True):
    who: Player
    card: Card


class TurnedUpright(Event, frozen=True):
    who: Player
    count: int


class MustChooseFacing(Event, frozen=True):
    who: tuple[Player, ...]


class Handover(msgspec.Struct, frozen=True, omit_defaults=True):
    giver: Player
    taker: Player
    facing: Facing | None = None  # None for a hand card.


class HoneyPassed(Event, frozen=True):
    passes: tuple[Handover, ...]


class ChestnutPassed(Event, frozen=True):
    passes: tuple[Handover, ...]


class AppleShuffled(Event, frozen=True):
    who: tuple[Player, ...]


class MustOpen(Event, frozen=True):
    who: Player


class GotLastChance(Event, frozen=True):
    who: Player


class WentOut(Event, frozen=True):
    who: Player
    why: Literal["no_cards", "wrong_guess", "last_chance_spent"]
    acorn: bool = False  # Their face-up Acorn goes to the plaza.


class Won(Event, frozen=True):
    who: Player
    last_left: bool = False


class NobodyWon(Event, frozen=True):
    pass


Deed = (
    Asked
    | Swapped
    | Revealed
    | Recovered
    | Guessed
    | LookedAtHands
    | LookedAtPlaces
    | ChoseFacings
    | Opened
    | Abandoned
)
Effect = (
    LaidDown
    | WentToPlaza
    | AcornKept
    | NoEffect
    | NothingMoved
    | MayLook
    | TurnedUpright
    | MustChooseFacing
    | HoneyPassed
    | ChestnutPassed
    | AppleShuffled
    | MustOpen
)
Outcome = GotLastChance | WentOut | Won | NobodyWon
ShyBearEvent = Deed | Effect | Outcome
