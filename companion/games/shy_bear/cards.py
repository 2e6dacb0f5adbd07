"""The nine cards."""

from collections.abc import Iterable
from typing import Literal, get_args

from ..interface import Term

Card = Literal["salmon", "walnut", "strawberry", "grapes", "insect", "acorn", "chestnut", "honey", "apple"]

CARDS: tuple[Card, ...] = get_args(Card)
SWAP_CARDS: tuple[Card, ...] = ("salmon", "walnut", "strawberry")
LOOK_CARDS: tuple[Card, ...] = ("grapes", "insect")


def in_listing_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=CARDS.index))


def card_name(card: Card) -> Term:
    return Term(f"shy_bear.card.{card}")
