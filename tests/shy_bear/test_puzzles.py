"""The puzzles, against the slow and obvious enumeration."""

import hashlib
import os
import subprocess
import sys
from collections import Counter
from datetime import date, timedelta
from itertools import permutations

import pytest

from companion.games import codec
from companion.games.shy_bear import events as bear
from companion.screens.shy_bear.puzzles import LEVELS, MISSES, MOVED, SEEN, YOU, Puzzle
from tests.shy_bear.real_table import CARDS, FOOD, Dealer, play, spots_dealt, start
from tests.shy_bear.test_notebook import lies, plain
from tests.support.effort import THOROUGH

SEEDS = range(1000 if THOROUGH else 12)


def deals_with(players, hand):
    """Every deal that gives the puzzle's seat these cards."""
    others = set(permutations(spot for spot in spots_dealt(players) if spot != ("hand", YOU)))
    return {tuple(("hand", YOU) if card in hand else next(rest) for card in CARDS) for rest in map(iter, others)}


def slowly(game):
    """What the food can be after each turn, from the moves, the seat's own cards and what it looked at."""
    dealer = Dealer(game.layout.players, {})
    possible = deals_with(dealer.players, *game.turns[0].saw.values())
    for turn in game.turns:
        for move in map(codec.dump, turn.moves):
            for sighting, cards in turn.saw.items():
                if move["do"] == "look" and sighting.kind == "looked_at":
                    possible = lies(possible, plain(sighting.spot), set(cards))
            possible = dealer.outcomes(possible, move)
        for spot, cards in turn.own.items():
            possible = lies(possible, plain(spot), set(cards))
        yield {CARDS[each.index(FOOD)] for each in possible}


@pytest.mark.parametrize("level", LEVELS)
def test_a_puzzle_is_a_true_game_and_each_card_goes_when_the_slow_referee_says(level):
    waits = 0
    for seed in SEEDS:
        game = Puzzle(level, seed).deal()
        moves = [codec.dump(move) for turn in game.turns for move in turn.moves]
        assert play(start(game.layout.players, game.turns[0].layout.turn), *moves).layout == game.layout
        for number, foods in enumerate(slowly(game)):
            assert set(CARDS) - foods == {card for card, at in game.crossed.items() if at.move <= number}, seed
        assert game.food in foods == set(game.foods)
        waits += len(foods) > 1

        events = [event for turn in game.turns for event in turn.events]
        missed = any(isinstance(event, bear.Asked) and not event.hit for event in events)
        moved = any(isinstance(event, bear.Swapped | bear.HoneyPassed | bear.ChestnutPassed) for event in events)
        assert (missed, moved) == (level >= MISSES, level == MOVED)
        all_seen = Counter(at.why in ("dealt", "seen", "shown") for at in game.crossed.values())
        assert not all_seen[False] if level == SEEN else all_seen[True] < 8
    assert abs(waits / len(SEEDS) - 1 / 3) < (0.05 if THOROUGH else 0.3)


def fingerprint():
    games = [Puzzle(level, seed).deal() for level in LEVELS for seed in (0, 7, 123456, 20270131)]
    told = [[game.food, *([*map(codec.dump, t.moves), *t.saw.values()] for t in game.turns)] for game in games]
    return hashlib.sha256(repr(told).encode()).hexdigest()[:12]


def test_a_link_opens_the_puzzle_that_it_always_has_whatever_the_hash_order():
    code = "from tests.shy_bear.test_puzzles import fingerprint; print(fingerprint())"
    elsewhere = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": "1"})
    assert fingerprint() == elsewhere.decode().strip() == "9816b8bd4491"


def test_each_day_has_its_own_puzzle_and_the_levels_take_turns():
    days = [date(2027, 2, 27) + timedelta(n) for n in range(3)]
    puzzles = [Puzzle.of_day(day) for day in days]
    assert [puzzle.day for puzzle in puzzles] == days
    assert {puzzle.level for puzzle in puzzles} == set(LEVELS)
    assert [Puzzle(1, seed).day for seed in (0, 999999, 20270231, 99999999)] == [None] * 4
