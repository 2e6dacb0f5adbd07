"""Exact sets of arrangements of the nine cards, quick enough to work on at every tap.

A *slot* is one piece of card, whatever is printed on it: 0 is the food, and 1 to 8 are the rest. An
arrangement says which card each slot is. Moving a piece about the table changes no arrangement, so only
two things ever happen to a set: a `Fact` narrows it, and `mixed` loses track of which piece is which.

A set is an int of 9! bits (45 KB), one for each arrangement in dictionary order. So `&` is what two
sets share, `|` is either, and 0 is the empty set.
"""

import zlib
from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from math import factorial
from operator import or_
from typing import NamedTuple

from .cards import CARDS, Card

Arrangements = int
Slots = tuple[int, ...]

FOOD = 0
_COUNT = factorial(len(CARDS))
EVERYTHING: Arrangements = (1 << _COUNT) - 1


class Fact(NamedTuple):
    """Each of `slots` is one of `cards`."""

    slots: Slots
    cards: tuple[Card, ...]
    face_up: bool = False  # Still there for all to see, so never forgotten.

    @classmethod
    def none_is(cls, slots: Slots, card: Card) -> "Fact":
        return cls(slots, tuple(other for other in CARDS if other != card))


def fitting(fact: Fact) -> Arrangements:
    # Most facts name one card or rule one out, so work from whichever list is shorter.
    others = [card for card in CARDS if card not in fact.cards]
    fit = EVERYTHING
    for slot in fact.slots:
        fit &= _one_of(slot, fact.cards) if len(fact.cards) < len(others) else EVERYTHING ^ _one_of(slot, others)
    return fit


@lru_cache(maxsize=32)  # The latest few moves are worked out again at every tap.
def mixed(possible: Arrangements, slots: Slots) -> Arrangements:
    """Every arrangement that a shuffle of `slots` could lead to, or have come from."""
    # Only neighbours can be exchanged cheaply: so line the slots up, shuffle them there, and put them back.
    *earlier, last = sorted(slots)
    first = last - len(earlier)
    lining_up = [step for place, slot in reversed(list(enumerate(earlier, first))) for step in range(slot, place)]
    possible = reduce(_exchanged, lining_up, possible)
    for newest in range(first, last):
        # Those before it are in every order already, so walking one more down the line gives all the orders.
        for step in range(newest, first - 1, -1):
            possible |= _exchanged(possible, step)
    return reduce(_exchanged, reversed(lining_up), possible)


def cards_at(possible: Arrangements, slot: int) -> tuple[Card, ...]:
    """The cards that `slot` can be, in listing order."""
    return tuple(card for card in CARDS if possible & _where(slot, card))


def cards_among(possible: Arrangements, slots: Slots) -> tuple[Card, ...]:
    """The cards that are sure to be somewhere in `slots`."""
    return tuple(card for card in CARDS if not possible & fitting(Fact.none_is(slots, card)))


def pack(possible: Arrangements) -> bytes:
    return zlib.compress(possible.to_bytes(_COUNT // 8, "little"), 1)


def unpack(packed: bytes) -> Arrangements:
    return int.from_bytes(zlib.decompress(packed), "little")


def _one_of(slot: int, cards: Iterable[Card]) -> Arrangements:
    return reduce(or_, (_where(slot, card) for card in cards), 0)


@cache  # At most 81, which is 4 MB shared by every table.
def _where(slot: int, card: Card) -> Arrangements:
    """The arrangements in which `slot` is `card`."""
    if slot:
        return _exchanged(_where(slot - 1, card), slot - 1)
    run = _COUNT // len(CARDS)
    return ((1 << run) - 1) << (run * CARDS.index(card))


def _exchanged(possible: Arrangements, slot: int) -> Arrangements:
    """The same set with the cards of `slot` and the next slot exchanged."""
    for lower, distance in _partners(slot):
        differing = (possible ^ (possible >> distance)) & lower
        possible ^= differing ^ (differing << distance)
    return possible


@cache
def _partners(slot: int) -> list[tuple[Arrangements, int]]:
    """The bits that trade places in `_exchanged`, in groups: the lower bit of each pair, and how far up the other is.

    In dictionary order, the arrangements that agree on all earlier slots form one block. Number the cards
    still unplaced from 0. Within the block, those with `a` in this slot and `b` in the next form one run,
    and its distance to the run with `b` and then `a` depends only on `b - a`.
    """
    unplaced = len(CARDS) - slot
    run, block = factorial(unplaced - 2), factorial(unplaced)

    def start(a: int, b: int) -> int:
        return (a * (unplaced - 1) + b - (b > a)) * run

    groups = []
    for gap in range(1, unplaced):
        lower = sum(((1 << run) - 1) << start(a, a + gap) for a in range(unplaced - gap))
        groups.append((_in_every_block(lower, block), start(gap, 0) - start(0, gap)))
    return groups


def _in_every_block(bits: int, block: int) -> Arrangements:
    while block < _COUNT:
        bits |= bits << block
        block *= 2
    return bits & EVERYTHING
