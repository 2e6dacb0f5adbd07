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


class Fact(NamedTuple):
    """Each of `slots` is one of `cards`."""

    slots: Slots
    cards: tuple[Card, ...]
    face_up: bool = False  # Still there for all to see, so never forgotten.

    @classmethod
    def none_is(cls, slots: Slots, card: Card) -> "Fact":
        return cls(slots, tuple(other for other in CARDS if other != card))


def everything() -> Arrangements:
    return np.full(factorial(FOOD), _bits(range(len(CARDS))), np.uint16)


def fitting(fact: Fact) -> Arrangements:
    allowed = {CARDS.index(card) for card in fact.cards}
    foods_by_rank = np.array(
        [_bits(food for food in range(len(CARDS)) if rank + (rank >= food) in allowed) for rank in _RANKS], np.uint16
    )
    fit = everything()
    for slot in fact.slots:
        fit &= np.uint16(_bits(allowed)) if slot == FOOD else foods_by_rank.take(_orders()[slot])
    return fit


def mixed(possible: Arrangements, slots: Slots) -> Arrangements:
    """Every arrangement that a shuffle of `slots` could lead to, or have come from."""
    for count, slot in enumerate(slots):
        # The earlier slots are in every order already, so one exchange puts this one anywhere among them.
        before = possible
        for other in slots[:count]:
            possible = possible | before.take(_exchange(min(slot, other), max(slot, other)))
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


def _bits(indexes: Iterable[int]) -> int:
    return sum(1 << index for index in indexes)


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
