import json
import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.interface import Player, Problem
from companion.games.kuku21 import KUKU21
from companion.games.kuku21 import moves as m
from companion.games.kuku21.amendment import Misfit, RoundResult, carry_on, restate, result_of
from companion.games.kuku21.recount import corrected_ending, countable
from companion.games.kuku21.settling import HandOver, settle
from companion.records.record import Record
from tests.kuku21.real_table import RealTable

A, B, C, D = map(Player, "ABCD")
TURNS = [m.Stay(A), m.Ask(B), m.Accept(C), m.Stay(C), m.Stay(D)]

CASES = Path(__file__).parents[1] / "cases" / "kuku21-simulated.jsonl"


def play(state, moves):
    events = []
    for move in moves:
        state, more = KUKU21.play(state, move)
        events += more
    return state, events


def dealt(*earlier, **options):
    return play(KUKU21.start((A, B, C, D), D, m.TableOptions(**options)), [m.StartSet(), *earlier])[0]


def result(ceremonies, outs):
    return RoundResult(frozenset(map(Player, ceremonies)), frozenset(map(Player, outs)))


@pytest.mark.parametrize(
    ("logged", "wanted", "expected"),
    [
        ([m.Outs((A,))], result("B", "A"), [m.Ceremony(B), m.Outs((A,))]),
        ([m.Ceremony(B), m.Outs((A,))], result("", "CD"), [m.Outs((C, D))]),
        ([m.Out(A), m.Out(B), m.Outs((C,))], result("", "BC"), [m.Out(B), m.Outs((C,))]),
        ([m.Out(A), m.Outs((C,))], result("", "A"), [m.Outs((A,))]),
        ([m.Out(A), m.Out(B), m.Out(C)], result("", "ABCD"), [m.Outs((A, B, C, D))]),
        ([*TURNS, m.Outs((A,))], result("B", "A"), [*TURNS[:3], m.Ceremony(B), *TURNS[3:], m.Outs((A,))]),
        ([*TURNS, m.Show({A: 2, B: 3, C: 4, D: 5})], result("", "D"), [*TURNS, m.Outs((D,))]),
    ],
)
def test_a_round_changes_no_more_than_it_must(logged, wanted, expected):
    restated = restate(dealt(), logged, wanted)
    assert (restated.moves, restated.turns_dropped) == (expected, False)


def test_a_ceremony_never_comes_between_a_swap_and_its_jester():
    logged = [m.Ask(A), m.Accept(B), m.Jester((B,)), m.Stay(C), m.Stay(D), m.Outs((C,))]
    restated = restate(dealt(), logged, result("A", "BC"))
    # What A gave away was the Jester, so the turns cannot stand.
    assert restated.turns_dropped
    assert restated.moves == [m.Ceremony(A), m.Out(B), m.Outs((C,))]


@pytest.mark.parametrize(("claimant", "card", "kept"), [("B", 12, True), ("B", 9, False), ("A", 12, False)])
def test_turns_are_kept_only_where_the_cards_allow_the_ceremony(claimant, card, kept):
    logged = [*TURNS, m.Show({A: 2, B: 3, C: card, D: 5})]
    restated = restate(dealt(), logged, result(claimant, "A"))
    assert restated.turns_dropped is not kept
    assert (logged[-1] in restated.moves) is kept


def test_restating_by_results_keeps_corrections():
    adjust = m.Adjust(A, B, 2)
    restated = restate(dealt(), [m.Stay(A), adjust, *TURNS[1:], m.Outs((A,))], result("D", "A"))
    assert restated.moves == [m.Ceremony(D), adjust, m.Outs((A,))]


@pytest.mark.parametrize(
    ("start", "wanted", "why"),
    [
        (dealt(), result("B", ""), "amend.nobody_out"),
        (dealt(m.Adjust(A, C, 14)), result("B", "A"), "amend.cannot_be_out"),
        (dealt(chips=1), result("B", "A"), "amend.ends_sooner"),
    ],
)
def test_a_result_that_no_round_could_have_is_refused(start, wanted, why):
    with pytest.raises(Problem, match=why):
        restate(start, [m.Outs((A,))], wanted)


def test_a_later_move_may_not_slip_into_another_round():
    all_alive = dealt()
    two_alive = dealt(m.Overrule((A, B), last_set=False))
    later = [(all_alive, m.Out(A)), (play(all_alive, [m.Out(A)])[0], m.Outs((B,)))]
    with pytest.raises(Misfit) as refused:
        carry_on(two_alive, later)
    assert (refused.value.index, refused.value.why.key) == (1, "amend.other_round")


def simulated_rounds():
    for case in map(json.loads, CASES.read_text(encoding="utf-8").splitlines()[:60]):
        if case["expect"]["ok"]:
            record = Record(json.dumps(case).encode())
            before = start = record.start
            moves = []
            for step in record.steps():
                if not moves:
                    start = before
                if moves or not isinstance(step.move, m.TableMove):
                    moves.append(step.move)
                if moves and step.state.round.number != start.round.number:
                    if not isinstance(step.move, m.End):
                        yield start, moves
                    moves = []
                before = step.state


def test_any_simulated_round_can_be_given_any_result_that_its_players_can_pay_for():
    chance, tried = random.Random(0), Counter()
    for start, logged in simulated_rounds():
        assert restate(start, logged, result_of(play(start, logged)[1])).moves == logged
        if min(start.chips[p] for p in start.seats) < 6:
            continue
        players = start.in_round
        wanted = result(chance.sample(players, chance.randint(0, 2)), chance.sample(players, chance.randint(1, 2)))
        restated = restate(start, logged, wanted)
        state, events = play(start, restated.moves)
        assert (result_of(events), state) == (wanted, restated.state)
        assert state.round.number in (0, start.round.number + 1)
        tried[restated.turns_dropped] += 1
    assert min(tried[True], tried[False]) > 20


@given(st.lists(st.integers(-9, 9), max_size=12))
def test_settling_up_reaches_the_wanted_chips_with_nobody_both_giving_and_taking(changes):
    change = {Player(f"p{n}"): chips for n, chips in enumerate(changes)} | {None: -sum(changes)}
    held = dict.fromkeys(change, 200)
    wanted = {party: 200 + chips for party, chips in change.items()}
    hand_overs = settle(held, wanted)
    for payer, payee, chips in hand_overs:
        assert change[payer] < 0 < change[payee]
        held[payer] -= chips
        held[payee] += chips
    assert held == wanted
    assert len(hand_overs) <= max(sum(map(bool, change.values())) - 1, 0)


def test_settling_up_pairs_off_exact_matches():
    now, wanted = {A: 5, B: 3, C: 0, D: 0, None: 0}, {A: 0, B: 0, C: 3, D: 1, None: 4}
    assert set(settle(now, wanted)) == {HandOver(B, C, 3), HandOver(A, None, 4), HandOver(A, D, 1)}


def test_a_recount_of_any_finished_game_ends_it_on_the_chips_counted():
    endings = set()
    for seed in range(120):
        table = RealTable(seed).play()
        before, last, _, ended = table.history[-1]
        if ended.phase != "over":
            continue
        counted = countable(ended)
        payer, payee = max(ended.seats, key=counted.get), table.random.choice(ended.seats)
        chips = table.random.randint(0, counted[payer])
        counted[payer] -= chips
        counted[payee] += chips
        if counted == countable(ended):
            assert corrected_ending(before, last, counted) == []
            continue
        state, moves = before, corrected_ending(before, last, counted)
        for move in moves:
            state = KUKU21.play(state, move).state
        assert (state.phase, countable(state)) == ("over", counted)
        endings.add(moves[-1] == last)
    assert endings == {True, False}
