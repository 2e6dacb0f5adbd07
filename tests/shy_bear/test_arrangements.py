"""The bit tricks, against plain tuples."""

import random
from itertools import combinations, permutations
from math import factorial

import pytest

from companion.games.shy_bear.arrangements import EVERYTHING, Fact, cards_among, cards_at, fitting, mixed, pack, unpack
from companion.games.shy_bear.cards import CARDS


def bit(arrangement):
    """Its place in dictionary order."""
    ranks = [CARDS.index(card) for card in arrangement]
    return 1 << sum(sum(later < rank for later in ranks[n:]) * factorial(8 - n) for n, rank in enumerate(ranks))


@pytest.mark.parametrize("size", [2, 3, 4])
def test_mixing_gives_every_order_of_those_slots_and_nothing_else(size):
    chance = random.Random(size)
    for slots in combinations(range(9), size):
        arrangement = dict(enumerate(chance.sample(CARDS, 9)))
        orders = permutations([arrangement[slot] for slot in slots])
        wanted = sum(bit((arrangement | dict(zip(slots, order, strict=True))).values()) for order in orders)
        assert mixed(bit(arrangement.values()), tuple(chance.sample(slots, size))) == wanted


def test_facts_pick_out_one_arrangement_which_can_be_read_and_stored():
    arrangement, possible = random.Random(0).sample(CARDS, 9), EVERYTHING
    for slot, card in enumerate(arrangement):
        possible &= fitting(Fact((slot,), (card,)))
    assert possible == unpack(pack(possible)) == bit(arrangement)
    assert [cards_at(possible, slot) for slot in range(9)] == [(card,) for card in arrangement]
    assert set(cards_among(mixed(possible, (2, 7)), (2, 5, 7))) == {arrangement[slot] for slot in (2, 5, 7)}
    assert cards_among(mixed(possible, (2, 7)), (2,)) == ()
