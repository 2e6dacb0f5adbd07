"""The table options, and the moves that a table can log."""

from typing import Annotated, Literal

import msgspec

from ..interface import Malformed, Move, Options, Player
from .cards import Card

Facing = Literal["known", "unknown"]  # Upright, sideways.
FACINGS: tuple[Facing, ...] = ("known", "unknown")

_UP_TO_TWO = msgspec.Meta(max_length=2)


class ShyBearOptions(Options, frozen=True):
    edition: Literal["original", "liberation"] = "original"
    direction: Literal["clockwise", "counter_clockwise"] = "clockwise"
    questions_reach: Literal["hand", "hand_and_known"] = "hand"
    wrong_guess: Literal["out", "miss"] = "out"
    last_player: Literal["must_guess", "wins"] = "must_guess"


class Place(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where a face-down card lies: `table` for a spare card, or else `of` and `facing`."""

    table: Literal[1, 2] | None = None
    of: Player | None = None
    facing: Facing | None = None

    def __post_init__(self) -> None:
        spare = self.table is not None
        if spare != (self.of is None) or spare != (self.facing is None):
            raise ValueError("a place is a spare card, or a player and a facing")


class Ask(Move, frozen=True, tag="ask"):
    by: Player
    of: Player
    card: Card
    hit: bool
    source: Literal["hand", "known"] = msgspec.field(default="hand", name="from")


class Swap(Move, frozen=True, tag="swap"):
    by: Player
    place: Place
    card: Card | None = None


class Reveal(Move, frozen=True, tag="reveal"):
    by: Player
    card: Card


class Recover(Move, frozen=True, tag="recover"):
    by: Player
    facing: Facing


class Guess(Move, frozen=True, tag="guess"):
    by: Player
    card: Card
    right: bool


class Look(Move, frozen=True, tag="look"):
    """`hands` for Grapes or `places` for Insect, one entry a card. An empty one declines to look."""

    by: Player
    hands: Annotated[tuple[Player, ...], _UP_TO_TWO] | None = None
    places: Annotated[tuple[Place, ...], _UP_TO_TWO] | None = None

    def __post_init__(self) -> None:
        if self.hands is None and self.places is None:
            raise Malformed("malformed.missing_field", field="hands / places")


class Pass(Move, frozen=True, tag="pass"):
    facing: dict[Player, Facing]


class Open(Move, frozen=True, tag="open"):
    by: Player
    cards: tuple[Card, ...]


class End(Move, frozen=True, tag="end"):
    pass


TurnMove = Ask | Swap | Reveal | Recover | Guess
ShyBearMove = TurnMove | Look | Pass | Open | End
