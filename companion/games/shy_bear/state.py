"""The table as everyone sees it, and the state that adds what the referee remembers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..interface import Player
from .arrangements import FOOD, Slots
from .cards import Card
from .memory import Memory
from .moves import FACINGS, Place, ShyBearOptions

Phase = Literal["turn", "look", "pass", "open", "over"]
Status = Literal["in", "last_chance", "out"]

HAND_LIMIT = 2


class Spot(NamedTuple):
    """Anywhere that a card can be."""

    kind: Literal["food", "table", "hand", "known", "unknown", "acorn", "plaza"]
    of: Player | None = None
    table: int | None = None

    @classmethod
    def at(cls, place: Place) -> "Spot":
        return cls(place.facing or "table", place.of, place.table)


@dataclass(frozen=True, slots=True)
class Layout:
    """All that can be seen on the table. The rules of what may be done need nothing else."""

    options: ShyBearOptions
    players: tuple[Player, ...]
    piles: Mapping[Spot, Slots]  # The hidden cards.
    statuses: Mapping[Player, Status]
    turn: Player  # Whose action is under way.
    phase: Phase = "turn"
    looking: tuple[Player, Card] | None = None  # In `look`: who looks, and with which card.
    plaza: tuple[Card, ...] = ()
    acorn_owner: Player | None = None
    winner: Player | None = None

    @classmethod
    def dealt(cls, players: tuple[Player, ...], first: Player, options: ShyBearOptions) -> "Layout":
        spots = [Spot("hand", player) for player in players for _ in range(HAND_LIMIT)]
        if len(players) == 2:
            spots += [Spot("unknown", player) for player in players]
        if len(players) < 4:
            spots += [Spot("table", table=1), Spot("table", table=2)]
        piles: dict[Spot, Slots] = {Spot("food"): (FOOD,)}
        for slot, spot in enumerate(spots, FOOD + 1):
            piles[spot] = (*piles.get(spot, ()), slot)
        return cls(options, players, piles, dict.fromkeys(players, "in"), first)

    @property
    def waiting_for(self) -> Player | None:
        if self.looking:
            return self.looking[0]
        return self.turn if self.phase in ("turn", "open") else None

    def pile(self, spot: Spot) -> Slots:
        return self.piles.get(spot, ())

    def hand(self, player: Player) -> Slots:
        return self.pile(Spot("hand", player))

    def face_down(self, player: Player) -> Slots:
        return self.pile(Spot("known", player)) + self.pile(Spot("unknown", player))

    def held(self, player: Player) -> Slots:
        return self.hand(player) + self.face_down(player)

    def within_reach(self, player: Player) -> Slots:
        """The cards that a question to `player` is about."""
        upright = self.pile(Spot("known", player)) if self.options.questions_reach == "hand_and_known" else ()
        return self.hand(player) + upright

    def is_face_up(self, card: Card) -> bool:
        return card in self.plaza or (card == "acorn" and self.acorn_owner is not None)

    def places(self) -> list[Place]:
        """Every place that has a face-down card."""
        places = [Place(table=1), Place(table=2)]
        places += [Place(of=player, facing=facing) for player in self.players for facing in FACINGS]
        return [place for place in places if self.pile(Spot.at(place))]

    def not_out(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if self.statuses[player] != "out")

    def chestnut_passers(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if self.face_down(player) and not self.hand(player))

    def chestnut_choosers(self) -> tuple[Player, ...]:
        """The passers who have cards of both facings, and so must say which they pass."""
        return tuple(p for p in self.chestnut_passers() if all(self.pile(Spot(facing, p)) for facing in FACINGS))


@dataclass(frozen=True, slots=True)
class State:
    layout: Layout
    memory: Memory = field(default_factory=Memory)
    moves_played: int = 0
