"""How a game of Kuku21 stands."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from ..interface import Player
from .clues import CardId, Clue
from .moves import KukuMove, TableOptions

Phase = Literal["between_sets", "turn", "answer", "draw", "showdown", "results", "over"]

FEE = 1
LAST_PAYING_ROUND = 3


class Round(Struct, frozen=True):
    number: int = 0
    order: tuple[Player, ...] = ()  # Those who began it, the dealer last.
    playing: tuple[Player, ...] = ()  # Those still in it, in that order.
    fresh: bool = False
    turn: Player | None = None
    asked: Player | None = None
    last_move: KukuMove | None = None
    swaps: tuple[tuple[Player, Player], ...] = ()  # Asker, then the one asked.
    held: dict[Player, CardId] = {}
    given_away: dict[Player, CardId] = {}  # In a swap of their own.
    thwarted: frozenset[Player] = frozenset()  # Stopped by an effect, or handed the Jester.
    claimed: frozenset[Player] = frozenset()
    failed_to_pay: frozenset[Player] = frozenset()
    clues: tuple[Clue, ...] = ()
    checked: bool = True

    def card_of(self, player: Player) -> CardId:
        return self.held.get(player, player)

    def after(self, player: Player) -> Player | None:
        """The next one still in the round, up to the dealer. Beyond them is only the deck."""
        return next((p for p in self.order[self.order.index(player) + 1 :] if p in self.playing), None)

    def path_to(self, holder: Player) -> tuple[Player, ...]:
        """The hands that `holder`'s card has been through, from the one it was dealt to."""
        path = [holder]
        for asker, asked in reversed(self.swaps):
            if path[0] in (asker, asked):
                path.insert(0, asked if path[0] == asker else asker)
        return tuple(path)


NO_ROUND = Round()


class State(Struct, frozen=True):
    options: TableOptions
    seats: tuple[Player, ...]
    chips: dict[Player, int]  # Leavers too.
    dealer: Player | None
    phase: Phase = "between_sets"
    pot: int = 0
    set: int = 0
    round: Round = NO_ROUND
    alive: tuple[Player, ...] = ()
    last_set: bool = False
    moves: int = 0
    late_stacks: dict[Player, int] = {}  # What each latecomer was given from the box.

    @property
    def waiting_for(self) -> Player | None:
        if self.phase == "answer":
            return self.round.asked
        return self.round.turn if self.phase in ("turn", "draw") else None

    @property
    def in_round(self) -> tuple[Player, ...]:
        return self.in_seat_order(self.round.playing)

    @property
    def penalty(self) -> int | None:
        """What going out costs this round, or None once it means dropping out."""
        return self.round.number if self.round.number <= LAST_PAYING_ROUND else None

    @property
    def set_at_hand(self) -> int:
        """The set in play, or between sets the next one."""
        return self.set + (self.phase == "between_sets")

    @property
    def in_final_set(self) -> bool:
        """Whether the set at hand is known to be the last."""
        return self.last_set or 0 < self.options.sets <= self.set_at_hand

    @property
    def leaders(self) -> tuple[Player, ...]:
        most = max(self.chips[p] for p in self.seats)
        return tuple(p for p in self.seats if self.chips[p] == most)

    def in_seat_order(self, players: Collection[Player]) -> tuple[Player, ...]:
        return tuple(p for p in self.seats if p in players)


def going_round(seats: tuple[Player, ...], start: Player) -> tuple[Player, ...]:
    """Everyone in turn order from the seat after `start`, who comes last."""
    after = seats.index(start) + 1
    return seats[after:] + seats[:after]


def without(players: tuple[Player, ...], player: Player) -> tuple[Player, ...]:
    return tuple(p for p in players if p != player)
