"""The nine cards as one player sees them: crossed out or not, and why. `deductions.html` draws them."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from ...games.interface import Player
from ...games.shy_bear.cards import CARDS, Card, card_name
from ...games.shy_bear.crossings import Crossing
from ...games.shy_bear.state import Spot
from ...words.voice import Voice


class Suspect(NamedTuple):
    card: Card
    crossed_at: int | None  # 0 for the deal. None while it can be the food.
    then: str  # What happened at that point.
    why: str


def suspects(
    crossed: Mapping[Card, Crossing],
    whereabouts: Mapping[Card, Collection[Spot]],
    told: Callable[[int], str],
    say: Voice,
) -> list[Suspect]:
    """`told` puts into words the move, or the turn, that a crossing names."""
    foods = [card_name(card) for card in CARDS if card not in crossed]

    def suspect(card: Card) -> Suspect:
        if crossing := crossed.get(card):
            why = say(f"shy_bear.why.{crossing.why}", card=card_name(card), food=foods)
            return Suspect(card, crossing.move, told(crossing.move) if crossing.move else "", why)
        elsewhere = [spot for spot in whereabouts[card] if spot.kind != "food"]
        holders: list[Player] = [player for player in say.names if any(spot.of == player for spot in elsewhere)]
        key = "may_be_held" if holders else "may_be_spare" if elsewhere else "nowhere_else"
        return Suspect(card, None, "", say(f"shy_bear.why.{key}", card=card_name(card), who=holders))

    return [suspect(card) for card in CARDS]
