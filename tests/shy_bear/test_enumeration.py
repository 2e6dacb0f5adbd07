"""The fast referee against a slow, obvious one: a Python set of every arrangement."""

import random
from functools import cache
from itertools import combinations, islice
from math import factorial, prod

import pytest

from companion.games import codec
from companion.games.interface import Contradiction
from companion.games.shy_bear import SHY_BEAR, whereabouts
from companion.games.shy_bear.action import Action
from companion.games.shy_bear.arrangements import EVERYTHING, fitting, mixed
from companion.words.voice import LANGUAGES, Voice
from tests.benchmark.shy_bear import long_game
from tests.shy_bear.real_table import (
    CARDS,
    EVERY_TABLE,
    FACE_UP,
    FOOD,
    SWAP_CARDS,
    Dealer,
    RealTable,
    every_deal,
    in_playful_order,
    play,
    start,
)
from tests.shy_bear.shorthand import hit, look, miss, recover, reveal, swap

FOUR = ["A", "B", "C", "D"]


@cache
def deals(players):
    return frozenset(every_deal(players))


def forgotten(arrangements):
    """Every arrangement with the same cards face up and the same number in each pile."""
    example = next(iter(arrangements))
    hidden = [n for n, spot in enumerate(example) if spot != FACE_UP]
    results = {example}
    for one, other in reversed(list(combinations(hidden, 2))):
        for each in list(results):
            swapped = list(each)
            swapped[one], swapped[other] = each[other], each[one]
            results.add(tuple(swapped))
    return results


def size(state):
    """How many arrangements the fast set holds, not counting orders within a pile or among face-up cards."""
    possible = state.memory.possible()
    opened = [clue.fact.slots for clue in state.memory.clues() if clue.fact and clue.fact.face_up]
    for slots in opened:
        possible = mixed(possible, slots)
    orders = prod(factorial(len(slots)) for slots in [*state.layout.piles.values(), *opened])
    return possible.bit_count() / orders


def assert_same(state, arrangements):
    slow = dict(zip(CARDS, map(set, zip(*arrangements, strict=True)), strict=True))
    fast = {
        card: {FACE_UP if s.kind in ("plaza", "acorn") else (s.kind, s.of or s.table) for s in spots}
        for card, spots in whereabouts(state).items()
    }
    assert fast == slow
    assert size(state) == len(arrangements)
    assert SHY_BEAR.summary(state)["food_candidates"] == [card for card in CARDS if FOOD in slow[card]]


def refusal(state, move):
    try:
        play(state, move)
    except Contradiction as contradiction:
        return contradiction
    return None


def names_a_swap_card(move):
    """Such moves shrink the set and spare the cards with effects. The slow referee needs a couple to keep up."""
    return move.get("card") in SWAP_CARDS and (move["do"] == "swap" or move.get("hit", False))


@pytest.mark.parametrize("seed", range(10))
def test_both_referees_agree_on_any_legal_log(seed):
    chance = random.Random(seed)
    # Two players have the most arrangements, and take the slow referee longest.
    count = 2 if seed == 0 else 3 if seed < 4 else 4
    players, options = chance.choice([table for table in EVERY_TABLE if len(table[0]) == count])
    dealer, state, possible = Dealer(players, options), start(players, **options), deals(tuple(players))
    for number in range(30):
        if not (moves := list(in_playful_order(state, chance))):
            break
        if number < 2:
            moves.sort(key=names_a_swap_card, reverse=True)
        if len(possible) < 300:
            for move in moves[1:5]:
                assert bool(refusal(state, move)) == (not dealer.outcomes(possible, move))
        move = moves[0]
        after = dealer.outcomes(possible, move)
        assert bool(refusal(state, move)) == (not after)
        if not after:
            blank = forgotten(possible)
            after = dealer.outcomes(blank, move) or dealer.outcomes(blank, move, believe=False)
        state, possible = play(state, move | {"force": True}), after
        assert_same(state, possible)


# Each log makes the piles differ before an effect moves them, so that a card going the wrong way would show.
EFFECTS = {
    "honey": [
        *[miss("A", "D", "apple"), swap("B", "salmon", of="A", facing="known")],
        *[swap("C", "walnut", of="A", facing="unknown"), hit("D", "A", "honey")],
    ],
    "apple": [hit("A", "B", "walnut"), miss("B", "D", "salmon"), hit("C", "A", "apple")],
    "grapes": [miss("A", "D", "salmon"), reveal("B", "grapes"), look("B", hands=["C", "D"])],
    "insect": [
        *[miss("A", "D", "honey"), swap("B", "salmon", of="A", facing="known"), miss("C", "B", "walnut")],
        *[hit("D", "C", "apple"), reveal("A", "insect"), look("A", places=[{"of": "A", "facing": "unknown"}])],
    ],
    "chestnut": [
        *[hit("A", "B", "salmon"), miss("B", "C", "honey"), miss("C", "A", "apple"), hit("D", "A", "walnut")],
        *[miss("A", "D", "grapes"), recover("B"), miss("C", "D", "acorn"), miss("D", "B", "insect")],
        *[recover("A"), miss("B", "D", "honey"), recover("C"), miss("D", "C", "grapes"), hit("A", "C", "chestnut")],
    ],
}


@pytest.mark.parametrize(
    ("effect", "direction"),
    [*((effect, "clockwise") for effect in EFFECTS), ("honey", "counter_clockwise"), ("chestnut", "counter_clockwise")],
)
def test_both_referees_agree_on_where_an_effect_takes_the_cards(effect, direction):
    dealer, possible = Dealer(FOUR, {"direction": direction}), deals(tuple(FOUR))
    for move in EFFECTS[effect]:
        possible = dealer.outcomes(possible, move)
    assert_same(play(start(FOUR, direction=direction), *EFFECTS[effect]), possible)


def clashes(table, tries=25):
    found = ((refusal(table.state, move), move) for move in islice(in_playful_order(table.state, table.random), tries))
    return [(contradiction, move) for contradiction, move in found if contradiction]


def test_the_slow_referee_finds_the_clash_from_the_blamed_moves_alone():
    table = RealTable(0, FOUR)
    contradiction, refused = next(clash for _ in table.play() if len(table.moves) > 2 for clash in clashes(table))
    possible = deals(tuple(FOUR))
    for number, move in enumerate(table.moves, 1):
        possible = table.dealer.outcomes(possible, move, believe=number in contradiction.conflicts_with)
    assert possible
    assert not table.dealer.outcomes(possible, refused)


def test_the_blamed_moves_explain_the_clash_and_no_fewer_would():
    sizes = set()
    for seed, (players, options) in enumerate(EVERY_TABLE[::4]):
        table = RealTable(seed, players, options)
        if len(list(islice(table.play(), 10))) < 10 or not (found := clashes(table)):
            continue
        contradiction, refused = max(found, key=lambda clash: len(clash[0].conflicts_with))
        blamed = contradiction.conflicts_with
        assert not fits(table.state, refused, blamed)
        assert all(fits(table.state, refused, fewer) for fewer in combinations(range(1, 11), len(blamed) - 1))
        for lang in LANGUAGES:
            assert all(str(number) in Voice(lang).problem(contradiction) for number in blamed)
        sizes.add(len(blamed))
    assert max(sizes) > 2


def test_in_a_long_game_the_blamed_moves_explain_the_clash_and_none_can_be_dropped():
    state = play(start("AB", wrong_guess="miss"), *long_game(120, seed=1)["moves"])
    spans = []
    for move in SHY_BEAR.legal_moves(state):
        try:
            SHY_BEAR.play(state, move)
        except Contradiction as contradiction:
            blamed, refused = set(contradiction.conflicts_with), codec.dump(move)
            assert not fits(state, refused, blamed)
            assert all(fits(state, refused, blamed - {dropped}) for dropped in blamed)
            spans.append(max(blamed) - min(blamed))
    assert max(spans) > 8  # So the search crossed a snapshot.


def fits(state, move, believed):
    """Whether `move` could be true, going only by the `believed` moves."""
    possible = EVERYTHING
    for clue in reversed(list(state.memory.clues())):
        possible = (clue if clue.number in believed else clue._replace(fact=None)).after(possible)
    return bool(possible & fitting(Action(state.layout).play(codec.parse_move(SHY_BEAR, move)).fact))
