import random
from itertools import product

import pytest

from companion.games import GAMES
from companion.games.interface import Illegal, Player
from companion.games.kuku21 import KUKU21
from companion.games.kuku21 import events as kuku
from companion.games.kuku21 import moves as m
from companion.games.shy_bear import events as bear
from companion.rulebook import books, rulings
from companion.rulebook.moment import bearing_on, by_phase
from companion.screens import screens
from companion.screens.kuku21 import cat

WHAT_IFS = {game: screen.what_if for game, screen in screens().items()}


def every_question(game, options=None):
    picks = WHAT_IFS[game].picks(options)
    for values in product(*(pick.values for pick in picks)):
        yield {pick.name: value for pick, value in zip(picks, values, strict=True)}


def branches(game, options=None, **chosen):
    return {branch.name: branch for branch in WHAT_IFS[game].answer(chosen, options).branches}


def events(branch):
    return [event for outcome in branch.outcomes if not isinstance(outcome, Illegal) for event in outcome]


def refusals(branch):
    return [outcome.rule for outcome in branch.outcomes if isinstance(outcome, Illegal)]


@pytest.mark.parametrize("game", GAMES)
def test_every_pair_has_an_answer_and_a_ruling_under_every_option(game):
    settings = [{name: value} for name, option in books()[game].options.items() for value in option.values]
    for options in (None, *settings):
        for chosen in every_question(game, options):
            answer = WHAT_IFS[game].answer(chosen, options)
            assert answer.branches, chosen
            assert all(events(branch) or refusals(branch) for branch in answer.branches), chosen
            assert {rulings()[id].game for id in answer.rulings} == {game}, chosen


@pytest.mark.parametrize(
    ("mine", "how", "card", "outs"),
    [
        ("jester", "ask", "plain", {"happens": {"ben"}}),
        ("plain", "ask", "jester", {"happens": {"aki"}}),
        ("jester", "ask", "jester", {"happens": {"aki", "ben"}}),
        ("jester", "ask", "cat", {"effect": {"aki"}, "waived": {"ben"}}),
        ("jester", "ask", "lovers", {"effect": set(), "waived": {"ben"}}),
        ("plain", "ask", "cat", {"effect": {"aki"}, "second_hand": {"dan"}, "waived": set()}),
        ("plain", "ask", "human", {"effect": {"aki"}, "waived": set()}),
        ("owl", "ask", "horse", {"effect": set(), "waived": set(), "call": set()}),
        ("plain", "draw", "human", {"happens": {"aki"}}),
        ("plain", "draw", "cat", {"happens": {"aki"}, "second_hand": {"dan"}}),
    ],
)
def test_who_is_out(mine, how, card, outs):
    found = branches("kuku21", mine=mine, how=how, card=card)
    went_out = {n: {p for e in events(b) if isinstance(e, kuku.WentOut) for p in e.who} for n, b in found.items()}
    assert went_out == outs
    assert {n: {held.who for held in b.holdings if held.card is None} for n, b in found.items()} == outs


@pytest.mark.parametrize(
    ("how", "card", "paid"),
    [
        ("ask", "plain", {"happens"}),
        ("ask", "jester", set()),
        ("ask", "lovers", {"waived"}),
        ("draw", "jester", {"happens"}),
        ("draw", "lovers", set()),
        ("draw", "owl", {"swaps"}),
    ],
)
def test_when_the_ceremony_pays(how, card, paid):
    found = branches("kuku21", mine="ceremony", how=how, card=card)
    assert {name for name, branch in found.items() if kuku.CeremonyClaimed("aki") in events(branch)} == paid


def test_a_jester_from_the_deck_puts_nobody_out_and_beats_a_four():
    found = branches("kuku21", mine="plain", how="draw", card="jester")
    assert refusals(found["happens"]) == ["kuku.jester.deck"]
    assert kuku.WentOut(("ben",), "lowest", 1) in events(found["showdown"])


def test_an_asked_owl_cannot_call_and_changes_hands():
    (branch,) = branches("kuku21", mine="cat", how="ask", card="owl").values()
    assert refusals(branch) == ["kuku.owl.asked"]
    assert [(held.who, held.card.slug) for held in branch.holdings] == [("aki", "owl"), ("ben", "cat")]


def test_a_table_is_told_only_its_own_deck_owl():
    (branch,) = branches("kuku21", {"deck_owl": "refuses", "chips": 1}, mine="cat", how="draw", card="owl").values()
    assert kuku.Discarded("aki", 21) in events(branch)


@pytest.mark.parametrize(
    ("card", "how", "edition", "branch", "event"),
    [
        ("insect", "hit", "original", "happens", bear.NoEffect("insect")),
        ("insect", "hit", "liberation", "happens", bear.MayLook("aki", "insect")),
        ("salmon", "hit", "liberation", "happens", bear.NoEffect("salmon")),
        ("acorn", "hit", "original", "last_card", bear.GotLastChance("aki")),
        ("honey", "used", "liberation", "short_hands", bear.NothingMoved("honey")),
        ("chestnut", "hit", "original", "full_hands", bear.NothingMoved("chestnut")),
        ("acorn", "opened", "original", "happens", bear.WentOut("aki", "wrong_guess")),
    ],
)
def test_what_a_shy_bear_card_does(card, how, edition, branch, event):
    assert event in events(branches("shy_bear", card=card, how=how, edition=edition)[branch])


def test_the_original_rules_refuse_an_apple_played_by_choice():
    (branch,) = branches("shy_bear", card="apple", how="used", edition="original").values()
    assert (events(branch), refusals(branch)) == ([], ["bear.edition.original"])


def test_the_chain_of_swaps_names_whoever_the_card_in_hand_was_dealt_to():
    """Rounds are acted out with tagged cards, and only their results are logged."""
    dice, longest, missed = random.Random(21), 0, 0
    for _ in range(300):
        seats = tuple(Player(f"p{n}") for n in range(dice.randint(4, 12)))
        state = KUKU21.play(KUKU21.start(seats, dice.choice(seats), m.TableOptions()), m.StartSet()).state
        order, holds, given_by = state.round.order, {p: p for p in seats}, {}
        place = dice.randrange(len(order))
        for turn, asker in enumerate(order[:place]):
            if dice.random() < 0.7:
                asked = order[min(turn + dice.choice((1, 1, 2, 3)), len(order) - 1)]
                holds[asker], holds[asked], given_by[asked] = holds[asked], holds[asker], asker
        if place and dice.random() < 0.4:
            state = KUKU21.play(state, m.Out(dice.choice(order[:place]))).state
        chain = [order[place]]
        while chain[-1] in given_by:
            chain.append(given_by[chain[-1]])

        assert cat.is_chain(state, chain)
        verdict, after = cat.strike(state, chain)
        origin = holds[order[place]]
        assert verdict == kuku.CatStruck(tuple(reversed(chain)), origin not in state.in_round)
        assert (kuku.WentOut((origin,), "cat", 1) in after) == (origin in state.in_round)
        longest, missed = max(longest, len(chain)), missed + verdict.already_out
    assert longest >= 5
    assert missed >= 5


def test_logged_and_remembered_swaps_together_name_whoever_was_dealt_the_card():
    """The table logs the first turns of a round, and then stops logging."""
    dice, from_both = random.Random(18), 0
    for _ in range(300):
        seats = tuple(Player(f"p{n}") for n in range(dice.randint(4, 9)))
        state = KUKU21.play(KUKU21.start(seats, seats[-1], m.TableOptions()), m.StartSet()).state
        place = dice.randrange(len(seats))
        logged, holds, given_by = dice.randint(0, place), {p: p for p in seats}, {}
        for turn, asker in enumerate(seats[:place]):
            moves = [m.Stay(asker)]
            if dice.random() < 0.8:
                *jumped, asked = seats[turn + 1 : turn + dice.choice((2, 2, 3))]
                holds[asker], holds[asked], given_by[asked] = holds[asked], holds[asker], asker
                moves = [m.Ask(asker), *map(m.Through, jumped), m.Accept(asked)]
            for move in moves if turn < logged else ():
                state = KUKU21.play(state, move).state
        chain = [seats[place]]
        while given_by.get(chain[-1]) in cat.next_links(state, chain):
            chain.append(given_by[chain[-1]])

        whole = cat.with_logged_swaps(state, chain)
        assert cat.strike(state, whole)[0].path[0] == holds[seats[place]]
        from_both += 1 < len(chain) < len(whole)
    assert from_both >= 20


@pytest.mark.parametrize("game", GAMES)
def test_every_moment_cites_its_own_games_rulings(game):
    assert {rulings()[id].game for ids in by_phase(game).values() for id in ids} == {game}


def test_a_card_just_played_comes_before_the_phase():
    found = bearing_on("shy_bear", "turn", ["bear.ask", "bear.plaza", "bear.honey", "bear.honey"])
    assert [ruling.id for ruling in found] == ["bear.honey", "bear.ask", "bear.turn"]
