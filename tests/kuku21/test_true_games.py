"""Properties of true games, played with real shuffled decks."""

import random
from collections import Counter
from functools import cache
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.games.codec import dump, parse
from companion.games.interface import Contradiction
from companion.games.kuku21 import KUKU21
from companion.games.kuku21 import events as ev
from companion.games.kuku21.clues import ANY_NUMBER, Clue, clashing_moves, could_be_dealt
from companion.games.kuku21.moves import End
from companion.rulebook import rulings
from companion.screens.kuku21.narrator import NARRATOR
from companion.words.voice import LANGUAGES, Voice
from tests.kuku21.real_table import RealTable


@cache
def true_moves():
    return [step for seed in range(300) for step in RealTable(seed).play().history]


def test_true_games_are_never_refused_and_reach_every_kind_of_move_and_event():
    assert {type(move) for _, move, _, _ in true_moves()} == set(get_args(KUKU21.moves)) - {End}
    assert {type(event) for _, _, events, _ in true_moves() for event in events} == set(get_args(KUKU21.events))


def test_chips_are_conserved_never_negative_and_the_sums_of_the_ledger():
    for before, _, events, after in true_moves():
        balances = Counter({**before.chips, None: before.pot})
        for event in events:
            if isinstance(event, ev.Joined) and not event.returning:
                balances[event.who] = event.chips
            if isinstance(event, ev.Paid):
                balances[event.payer] -= event.chips
                balances[event.payee] += event.chips
                assert event.chips > 0 and balances[event.payer] >= 0
        assert dict(balances) == {**after.chips, None: after.pot}


def test_every_offered_move_is_accepted_and_leaves_the_state_before_it_untouched():
    for before, _, _, _ in random.Random(1).sample(true_moves(), 600):
        was, offered = repr(before), list(KUKU21.legal_moves(before))
        assert offered
        for move in offered:
            try:
                after, _ = KUKU21.play(before, move)
            except Contradiction:
                after, _ = KUKU21.play(before, replace(move, force=True))
            assert after.moves == before.moves + 1
        assert repr(before) == was


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_move_is_told_in_words_that_cite_real_rulings(lang):
    say = Voice(lang)
    for _, _, events, after in true_moves()[::3]:
        lines = NARRATOR.tell(events, say)
        assert lines and NARRATOR.label(events, say) and NARRATOR.standing(KUKU21.summary(after), say)
        assert all(line.rule in rulings() and "None" not in line.text for line in lines)
        if any(isinstance(event, ev.Paid) for event in events):
            assert any(line.todo for line in lines)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_refusal_has_words_and_a_real_ruling(lang):
    picker = random.Random(2)
    for _ in range(20_000):
        state, move = picker.choice(true_moves())[3], picker.choice(true_moves())[1]
        if illegal := KUKU21.check(state, move):
            assert "None" not in Voice(lang).problem(illegal)
            assert illegal.rule in rulings()


def test_events_survive_storage():
    for _, _, events, _ in true_moves()[::10]:
        assert tuple(parse(dump(event), KUKU21.events) for event in events) == events


def dealt_the_slow_way(clues):
    """Try to give each card one of the 42, moving earlier cards aside as needed."""
    owners = {}

    def place(card, tried):
        for number in ANY_NUMBER.intersection(*(clue.numbers for clue in clues if clue.card == card)):
            for slot in ((number, 1), (number, 2)):
                if slot not in tried:
                    tried.add(slot)
                    if slot not in owners or place(owners[slot], tried):
                        owners[slot] = card
                        return True
        return False

    return all(place(card, set()) for card in {clue.card for clue in clues})


CLUES = [{1}, {11}, {19}, {11, 19}, {11, 19}, {18}, ANY_NUMBER - {1}, ANY_NUMBER - {6, 11, 18, 19, 20}]


@settings(max_examples=400)
@given(st.lists(st.tuples(st.integers(0, 15), st.sampled_from(CLUES)), min_size=1, max_size=12))
def test_the_quick_check_of_clues_agrees_with_dealing_them_out(said):
    clues = []
    for move, (card, numbers) in enumerate(said, 1):
        clues.append(Clue(move, card, frozenset(numbers)))
        assert could_be_dealt(clues) == dealt_the_slow_way(clues)
        if not could_be_dealt(clues):
            blamed = clashing_moves(clues, move)
            assert not dealt_the_slow_way([c for c in clues if c.move in blamed | {move}])
            assert all(dealt_the_slow_way([c for c in clues if c.move in blamed - {m} | {move}]) for m in blamed)
            return
