"""Exact sets of arrangements of the nine cards, quick enough to work on at every tap.

A *slot* is one piece of card, whatever is printed on it: FOOD, or 0 to 7 for the rest. An arrangement
says which card each slot is. Moving a piece about the table changes no arrangement, so only two
things ever happen to a set: a `Fact` narrows it, and `mixed` loses track of which piece is which.

The food never moves, so a set is one row for each of the 8! orders of the other cards, and bit f of
a row says whether that order is possible with card f as the food. An order lists each slot's rank
among the cards that are not the food. Every operation is then a few passes over 80 KB.
"""

import zlib
from collections.abc import Iterable
from functools import cache
from math import factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .cards import CARDS, Card

Arrangements = NDArray[np.uint16]
Slots = tuple[int, ...]

FOOD = 8
_RANKS = range(FOOD)
_ANY_FOOD = (1 << len(CARDS)) - 1


class Fact(NamedTuple):
    """Each of `slots` is one of `cards`."""

    slots: Slots
    cards: tuple[Card, ...]
    face_up: bool = False  # Still there for all to see, so never forgotten.

    @classmethod
    def none_is(cls, slots: Slots, card: Card) -> "Fact":
        return cls(slots, tuple(other for other in CARDS if other != card))


def everything() -> Arrangements:
    return np.full(factorial(FOOD), _ANY_FOOD, np.uint16)


def fitting(fact: Fact) -> Arrangements:
    # Most facts name one card or rule one out, so work from whichever list is shorter.
    others = [card for card in CARDS if card not in fact.cards]
    fit = everything()
    for slot in fact.slots:
        fit &= _where(slot, fact.cards) if len(fact.cards) < len(others) else ~_where(slot, others)
    return fit


def mixed(possible: Arrangements, slots: Slots) -> Arrangements:
    """Every arrangement that a shuffle of `slots` could lead to, or have come from."""
    for count, slot in enumerate(slots):
        # The earlier slots are in every order already, so one exchange puts this one anywhere among them.
        before = possible
        for other in slots[:count]:
            rows = _exchange(min(slot, other), max(slot, other))
            possible = possible | before.take(rows, mode="wrap")  # No row wraps, but this mode is the quickest.
    return possible


def cards_at(possible: Arrangements, slot: int) -> tuple[Card, ...]:
    """The cards that `slot` can be, in listing order."""
    if slot == FOOD:
        found = _foods(possible)
    else:
        ranks = _orders()[slot]
        found = {rank + (rank >= food) for rank in _RANKS for food in _foods(possible * (ranks == rank))}
    return tuple(CARDS[index] for index in sorted(found))


def pack(possible: Arrangements) -> bytes:
    return zlib.compress(possible.tobytes(), 1)


def unpack(packed: bytes) -> Arrangements:
    return np.frombuffer(zlib.decompress(packed), np.uint16)


def _where(slot: int, cards: Iterable[Card]) -> Arrangements:
    """The arrangements in which `slot` is one of `cards`."""
    found = np.zeros(factorial(FOOD), np.uint16)
    for index in map(CARDS.index, cards):
        if slot == FOOD:
            found |= np.uint16(1 << index)
        else:
            # A card keeps its index as its rank, unless the food is listed before it.
            earlier_foods, later_foods = (1 << index) - 1, _ANY_FOOD & -(2 << index)
            found |= (_orders()[slot] == index - 1) * np.uint16(earlier_foods)
            found |= (_orders()[slot] == index) * np.uint16(later_foods)
    return found


def _foods(possible: Arrangements) -> set[int]:
    bits = int(np.bitwise_or.reduce(possible))
    return {food for food in range(len(CARDS)) if bits >> food & 1}


@cache
def _orders() -> NDArray[np.uint8]:
    """The rank at [slot, row], with the rows in dictionary order."""
    orders = np.zeros((0, 1), np.uint8)
    for size in range(1, FOOD + 1):
        blocks = [
            np.vstack([np.full(orders.shape[1], first, np.uint8), orders + (orders >= first)]) for first in range(size)
        ]
        orders = np.hstack(blocks)
    return orders


@cache  # 28 pairs, 2.3 MB in all, shared by every table.
def _exchange(one: int, other: int) -> NDArray[np.uint16]:
    """For each row, the row with two slots exchanged."""
    ranks = list(_orders())
    ranks[one], ranks[other] = ranks[other], ranks[one]
    rows = np.zeros(factorial(FOOD), np.uint16)
    for slot in _RANKS:
        for later in ranks[slot + 1 :]:
            rows += (later < ranks[slot]) * np.uint16(factorial(FOOD - 1 - slot))
    return rows
