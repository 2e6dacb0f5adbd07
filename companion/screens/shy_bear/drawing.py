"""Where things go in the picture of a Shy Bear table. It is made from the layout alone, so it holds no deduction."""

from typing import NamedTuple

from ...games.interface import Player
from ...games.shy_bear.cards import Card
from ...games.shy_bear.moves import FACINGS
from ...games.shy_bear.state import Layout, Spot

# The sides of the table, from the first seat round. With three, the spare cards take the last.
_SIDES = {"clockwise": ("sw", "nw", "ne", "se"), "counter_clockwise": ("se", "ne", "nw", "sw")}
_OPPOSITE = ("s", "n", "w", "e")


class Pile(NamedTuple):
    spot: Spot
    cards: int


class PlayerCards(NamedTuple):
    player: Player
    side: str
    piles: list[Pile]
    acorn: bool
    status: str  # "won", "out", "turn", "last_turn", "choosing", or nothing.


class Drawing(NamedTuple):
    seats: list[PlayerCards]
    spares: dict[str, list[Pile]]  # By side.
    plaza: tuple[Card, ...]
    food: Card | None  # Face up once it has been guessed.


def draw(layout: Layout, food: Card | None = None) -> Drawing:
    count = len(layout.players)
    sides = _OPPOSITE if count == 2 else _SIDES[layout.options.direction]
    seats = [
        PlayerCards(player, side, piles_of(layout, player), layout.acorn_owner == player, _status(layout, player))
        for player, side in zip(layout.players, sides, strict=False)
    ]
    one, two = (Pile(Spot("table", table=number), 1) for number in (1, 2))
    spares = {2: {"w": [one], "e": [two]}, 3: {sides[3]: [one, two]}, 4: {}}[count]
    return Drawing(seats, spares, layout.plaza, food)


def piles_of(layout: Layout, player: Player) -> list[Pile]:
    spots = [Spot("hand", player), *(Spot(facing, player) for facing in FACINGS)]
    return [Pile(spot, len(layout.pile(spot))) for spot in spots if layout.pile(spot)]


def _status(layout: Layout, player: Player) -> str:
    if player == layout.winner:
        return "won"
    if layout.phase == "pass" and player in layout.chestnut_choosers():
        return "choosing"
    if player == layout.waiting_for:
        return "last_turn" if layout.statuses[player] == "last_chance" else "turn"
    return "out" if layout.statuses[player] == "out" else ""
