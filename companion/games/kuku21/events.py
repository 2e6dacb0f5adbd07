"""What happens in a game of Kuku21."""

from typing import Literal

from ..interface import Event, Player

Reason = Literal["fee", "penalty", "ceremony", "pot", "correction"]
Cause = Literal["lowest", "named", "mid_round", "jester", "cat", "human"]


class Paid(Event, frozen=True):
    """One line of the ledger. None is the pot."""

    set: int
    round: int
    payer: Player | None
    payee: Player | None
    chips: int
    reason: Reason
    note: str | None = None
    recount: bool = False


class CouldNotPay(Event, frozen=True):
    who: Player
    owed: int
    already_dropped: bool = False


class SetStarted(Event, frozen=True):
    set: int


class RoundStarted(Event, frozen=True):
    set: int
    round: int
    dealer: Player


class DealerChanged(Event, frozen=True):
    who: Player


class Stayed(Event, frozen=True):
    who: Player


class Asked(Event, frozen=True):
    who: Player
    of: Player | None  # None is the deck.


class Swapped(Event, frozen=True):
    who: Player
    other: Player | None  # None is the deck.
    card: int | None = None


class Refused(Event, frozen=True):
    who: Player
    asker: Player
    card: int


class PassedOn(Event, frozen=True):
    who: Player
    to: Player | None  # None is the deck.


class Discarded(Event, frozen=True):
    """A card from the deck that stops the swap, or makes the drawer draw again."""

    who: Player
    card: int


class CatStruck(Event, frozen=True):
    path: tuple[Player, ...]  # From whoever was dealt the card to whoever offered it.
    already_out: bool


class OwlCalled(Event, frozen=True):
    who: Player


class Shown(Event, frozen=True):
    cards: dict[Player, int]
    strongest: tuple[Player, ...]  # Those who hold a Jester from the deck.


class CeremonyClaimed(Event, frozen=True):
    who: Player
    living_only: bool = False


class WentOut(Event, frozen=True):
    who: tuple[Player, ...]
    cause: Cause
    round: int


class DroppedOut(Event, frozen=True):
    who: Player


class Revived(Event, frozen=True):
    who: tuple[Player, ...]


class SetEnded(Event, frozen=True):
    set: int
    survivor: Player | None
    pot: int


class GameEnded(Event, frozen=True):
    winners: tuple[Player, ...]
    chips: int
    early: bool


class Joined(Event, frozen=True):
    who: Player
    after: Player
    chips: int
    returning: bool


class Left(Event, frozen=True):
    who: Player
    chips: int


class Reseated(Event, frozen=True):
    order: tuple[Player, ...]


class OptionsChanged(Event, frozen=True):
    options: dict[str, str | int]


class Overruled(Event, frozen=True):
    alive: tuple[Player, ...]
    last_set: bool


ChipEvent = Paid | CouldNotPay | CeremonyClaimed | WentOut | DroppedOut
CardEvent = Stayed | Asked | Swapped | Refused | PassedOn | Discarded | CatStruck | OwlCalled | Shown
SetEvent = SetStarted | RoundStarted | Revived | SetEnded | GameEnded
TableEvent = DealerChanged | Joined | Left | Reseated | OptionsChanged | Overruled
KukuEvent = ChipEvent | CardEvent | SetEvent | TableEvent
