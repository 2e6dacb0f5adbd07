"""Where things go in the picture of a Shy Bear table. It shows only what the real table does, and no deduction."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import NamedTuple

from ...games.interface import Event, Player
from ...games.shy_bear import events as bear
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
    hand: int
    face_down: list[Pile]
    acorn: bool
    status: str  # "won", "out", "turn", "last_turn", "choosing", or nothing.


class Drawing(NamedTuple):
    seats: list[PlayerCards]
    spares: dict[str, list[Pile]]  # By side.
    plaza: tuple[Card, ...]
    food: Card | None  # Face up once it has been guessed.
    turned: Set[int]  # The numbers of the spares that a swap has left sideways.
    face_up: Mapping[Spot, tuple[Card, ...]] = {}  # In a puzzle, the reader's own cards.


def draw(layout: Layout, food: Card | None = None, so_far: Iterable[Event] = ()) -> Drawing:
    count = len(layout.players)
    sides = _OPPOSITE if count == 2 else _SIDES[layout.options.direction]
    seats = [_cards_of(layout, player, side) for player, side in zip(layout.players, sides, strict=False)]
    one, two = (Pile(Spot("table", table=number), 1) for number in (1, 2))
    spares = {2: {"w": [one], "e": [two]}, 3: {sides[3]: [one, two]}, 4: {}}[count]
    turned = {event.place.table for event in so_far if isinstance(event, bear.Swapped) and event.place.table}
    return Drawing(seats, spares, layout.plaza, food, turned)


def _cards_of(layout: Layout, player: Player, side: str) -> PlayerCards:
    face_down = [pile for pile in piles_of(layout, player) if pile.spot.kind != "hand"]
    acorn = layout.acorn_owner == player
    return PlayerCards(player, side, len(layout.hand(player)), face_down, acorn, _status(layout, player))


def piles_of(layout: Layout, player: Player) -> list[Pile]:
    spots = [Spot("hand", player), *(Spot(facing, player) for facing in FACINGS)]
    return [Pile(spot, len(layout.pile(spot))) for spot in spots if layout.pile(spot)]


def flights(events: Iterable[Event]) -> str:
    """The paths of the cards that moved, between the picture's element ids, as js/motion.js reads them."""
    return " ".join(f"leaf:{'>'.join(path)}" for event in events for path in _paths(event))


def _paths(event: Event) -> Iterator[tuple[str, ...]]:
    match event:
        case bear.LaidDown(who) | bear.AcornKept(who):
            yield f"hand-{who}", f"front-{who}"
        case bear.Recovered(who):
            yield f"front-{who}", f"hand-{who}"
        case bear.WentToPlaza(who) | bear.Opened(who):
            yield f"hand-{who}", "plaza"
        case bear.Swapped(by, place):
            there = f"front-{place.of}" if place.of else f"spare-{place.table}"
            yield from [(f"hand-{by}", there), (there, f"hand-{by}")]
        case bear.LookedAtHands(by, hands):
            yield from ((f"hand-{of}", f"hand-{by}", f"hand-{of}") for of in hands)
        case bear.HoneyPassed(passes):
            yield from ((f"hand-{each.giver}", f"hand-{each.taker}") for each in passes)
        case bear.ChestnutPassed(passes):
            yield from ((f"front-{each.giver}", f"front-{each.taker}") for each in passes)
        case bear.AppleShuffled(players):
            yield from ((f"hand-{who}", "plaza", f"hand-{who}") for who in players)


def _status(layout: Layout, player: Player) -> str:
    if player == layout.winner:
        return "won"
    if layout.phase == "pass" and player in layout.chestnut_choosers():
        return "choosing"
    if player == layout.waiting_for:
        return "last_turn" if layout.statuses[player] == "last_chance" else "turn"
    return "out" if layout.statuses[player] == "out" else ""
