"""The moments at which one player sees cards that the rest of the table does not."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..interface import Player
from .action import Action, Carried
from .arrangements import FOOD, Slots
from .moves import Guess, Look, ShyBearMove, Swap
from .state import Layout, Spot

Kind = Literal["held", "looked_at", "laid", "picked_up", "passed", "put_in", "taken"]


class Sighting(NamedTuple):
    """Cards that the player could name, if they cared to.

    `held` is one of their own piles as it was after the move. Every other kind is seen during the
    move, before anything is mixed, and `spot` is where the cards lay until then.
    """

    move: int  # 0 for the deal.
    kind: Kind
    spot: Spot
    slots: Slots


def as_dealt(layout: Layout, player: Player) -> list[Sighting]:
    return [Sighting(0, "held", Spot("hand", player), layout.hand(player))]


def during(number: int, before: Layout, move: ShyBearMove, action: Action, player: Player) -> Iterator[Sighting]:
    """What they looked at, and which of their own cards they saw go."""
    if isinstance(move, Look) and move.by == player:
        spots = [*(Spot("hand", of) for of in move.hands or ()), *map(Spot.at, move.places or ())]
        for spot, count in Counter(spots).items():
            yield Sighting(number, "looked_at", spot, before.pile(spot)[-count:])
    if isinstance(move, Guess) and move.by == player and not move.right and before.options.wrong_guess == "out":
        yield Sighting(number, "looked_at", Spot("food"), (FOOD,))
    for card in action.carried:
        if card.source in own_piles(player):
            yield Sighting(number, _how_it_went(card, move), card.source, (card.slot,))


def after(number: int, before: Layout, action: Action, player: Player) -> Iterator[Sighting]:
    """Each of their piles that the move changed. They may look at their hand and upright cards at any time."""
    disturbed = {card.source for card in action.carried}
    for spot in own_piles(player):
        slots = action.layout.pile(spot)
        if slots and (spot in disturbed or slots != before.pile(spot)):
            yield Sighting(number, "held", spot, slots)


def shows_something(before: Layout, move: ShyBearMove, player: Player) -> bool:
    """Whether the move may have shown them a card that the table did not see."""
    action = Action(before).play(move)
    return any(during(0, before, move, action, player)) or any(
        card.target == Spot("hand", player) for card in action.carried
    )


def own_piles(player: Player) -> tuple[Spot, Spot]:
    return Spot("hand", player), Spot("known", player)


def _how_it_went(card: Carried, move: ShyBearMove) -> Kind:
    if card.target is None:
        return "put_in"
    if card.target.kind == "hand" and card.source.kind == "known":
        return "picked_up" if card.target.of == card.source.of else "taken"
    return "laid" if isinstance(move, Swap) or card.target.kind == "known" else "passed"
