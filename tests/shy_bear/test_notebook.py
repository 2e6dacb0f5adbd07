"""The private notebook, with real shuffled cards, against a slow and obvious enumeration."""

import random
from functools import cache
from itertools import product

import pytest

from companion.games import codec
from companion.games.interface import Player
from companion.games.shy_bear import SHY_BEAR
from companion.games.shy_bear.notebook import Mark, Notebook, Timeline
from tests.shy_bear.real_table import (
    CARDS,
    EVERY_TABLE,
    FACE_UP,
    FOOD,
    RealTable,
    carry,
    every_deal,
    play,
    spot_of,
    start,
)
from tests.shy_bear.shorthand import hit, look, miss, reveal, swap
from tests.support.effort import THOROUGH

ME = Player("A")
MINE = (("hand", ME), ("known", ME))


def timeline(players, moves, **options):
    states = [start(players, **options)]
    for move in moves:
        states.append(play(states[-1], move))
    return Timeline(ME, states[0], zip((codec.parse_move(SHY_BEAR, move) for move in moves), states[1:], strict=True))


def plain(spot):
    return FACE_UP if spot.kind in ("plaza", "acorn") else (spot.kind, spot.of or spot.table)


def places(notebook):
    return {card: set(map(plain, spots)) for card, spots in notebook.whereabouts().items()}


def at(cards, spot):
    return {card for card, place in zip(CARDS, cards, strict=True) if place == spot}


def lies(arrangements, spot, cards):
    return {each for each in arrangements if cards <= at(each, spot)}


@cache
def deals(players):
    return every_deal(players)


class Watched:
    """A real game in which A's eyes are simulated too. `possible` is the slow answer, if it is wanted."""

    def __init__(self, seed, players, options, slow):
        self.table, self.chance = RealTable(seed, players, options), random.Random(seed)
        self.saw = {}  # By move, kind and place.
        self.possible = deals(tuple(players)) if slow else set()
        self._look_at_own_cards()

    def _look_at_own_cards(self):
        for spot in MINE:
            cards = self.saw[len(self.table.moves), "held", spot] = at(self.table.cards, spot)
            self.possible = lies(self.possible, spot, cards)

    def step(self):
        table, before = self.table, self.table.cards
        move, number = table.choose(), len(table.moves) + 1
        spots = [*(("hand", of) for of in move.get("hands", [])), *map(spot_of, move.get("places", []))]
        if move["do"] == "guess" and not move["right"] and table.dealer.options["wrong_guess"] == "out":
            spots = [FOOD]
        looked = {
            spot: set(self.chance.sample(sorted(at(before, spot)), spots.count(spot)))
            for spot in dict.fromkeys(spots)
            if move["by"] == ME
        }
        table.do(move)
        for spot, cards in looked.items():
            self.saw[number, "looked_at", spot] = cards
            self.possible = lies(self.possible, spot, cards)
        if looked and move["do"] == "look":
            table.cards = self.chance.choice(sorted(self._after_looking({before}, looked), key=repr))
            self.possible = self._after_looking(self.possible, looked)
        else:
            self.possible = table.dealer.outcomes(self.possible, move)
        for spot in MINE:
            # Someone who got their own card back from a shuffle could have put in either.
            hidden = at(before, spot) - at(table.cards, FACE_UP)
            self.saw[number, "gone", spot] = hidden - at(table.cards, spot) or hidden
        self._look_at_own_cards()

    def _after_looking(self, arrangements, looked):
        """It is the very cards seen that are shuffled back, or turned upright."""
        for card in looked.get(("unknown", ME), ()):
            arrangements = carry(arrangements, [(("unknown", ME), ("known", ME))], [card])
        if len(looked) == 2 and all(kind == "hand" for kind, _ in looked):
            (one, (first,)), (other, (second,)) = looked.items()
            arrangements |= carry(carry(arrangements, [(one, other)], [first]), [(other, one)], [second])
        return arrangements

    def notebook(self, keep=lambda: True):
        line = timeline(self.table.dealer.players, self.table.moves, **self.table.dealer.options)
        marks = [
            Mark(each, card)
            for each in line.sightings
            for card in sorted(self.truth(each))[: len(each.slots)]
            if keep()
        ]
        return Notebook(line, marks)

    def truth(self, sighting):
        kind = sighting.kind if sighting.kind in ("held", "looked_at") else "gone"
        return self.saw[sighting.move, kind, plain(sighting.spot)]

    def play(self, most):
        while SHY_BEAR.winners(self.table.state) is None and len(self.table.moves) < most:
            self.step()
            yield


@pytest.mark.parametrize("seed", range(20 if THOROUGH else 8))
def test_with_everything_marked_the_slow_enumeration_agrees(seed):
    game = Watched(seed, *random.Random(seed).choice(EVERY_TABLE[32 * (seed > 1) :]), slow=True)
    for _ in game.play(16):
        slow = dict(zip(CARDS, map(set, zip(*game.possible, strict=True)), strict=True))
        assert places(game.notebook()) == slow, game.table.moves


def test_whatever_is_left_unmarked_no_card_is_ruled_out_of_its_true_place():
    kinds = set()
    for seed, (players, options) in enumerate(EVERY_TABLE[::3]):
        game = Watched(seed, players, options, slow=False)
        for _ in game.play(24):
            if game.chance.random() < 0.15:
                notebook = game.notebook(keep=lambda: game.chance.random() < 0.6)  # noqa: B023
                assert not notebook.clashes
                found = places(notebook)
                assert FOOD in found[game.table.food]
                assert all(spot in found[card] for card, spot in zip(CARDS, game.table.cards, strict=True))
                for sighting, seen in notebook.seen(notebook.timeline.sightings[-3:]).items():
                    assert set(seen.sure) <= game.truth(sighting)
                    assert set(seen.possible) & game.truth(sighting)
                kinds |= {mark.sighting.kind for mark in notebook.marks}
    assert kinds == {"held", "looked_at", "laid", "picked_up", "passed", "put_in", "taken"}


def marked(line, *marks):
    """Each mark is a move's number, a kind, and then the cards."""
    first = {(each.move, each.kind): each for each in reversed(line.sightings)}
    return Notebook(line, [Mark(first[move, kind], card) for move, kind, *cards in marks for card in cards])


def test_a_card_passed_is_followed_through_later_shuffles():
    line = timeline("ABCD", [hit("A", "D", "honey")])
    notebook = marked(line, (0, "held", "salmon", "walnut"), (1, "passed", "salmon"))
    assert places(notebook)["salmon"] == {("hand", "B")}
    assert places(notebook)["walnut"] == {("hand", "A")}

    line = timeline("ABCD", [hit("A", "D", "honey"), hit("B", "C", "apple")])
    notebook = marked(line, (0, "held", "salmon", "walnut"), (1, "passed", "salmon"), (2, "held", "walnut", "acorn"))
    assert places(notebook)["salmon"] == {("hand", "B"), ("hand", "C"), ("hand", "D")}


def test_marking_the_cards_kept_says_which_was_passed():
    line = timeline("ABCD", [hit("A", "D", "honey")])
    passed = next(each for each in line.sightings if each.kind == "passed")
    dealt = (0, "held", "salmon", "walnut")
    assert marked(line, dealt).seen([passed])[passed] == ((), ("salmon", "walnut"))
    assert marked(line, dealt, (1, "held", "walnut")).seen([passed])[passed].sure == ("salmon",)


def test_a_mark_that_the_log_rules_out_clashes_alone():
    line = timeline("ABC", [swap("A", table=1), miss("B", "A", "honey")])
    for wrong in [(1, "laid", "apple"), (1, "held", "honey")]:
        notebook = marked(line, (0, "held", "acorn"), wrong)
        assert [[mark.card for mark in clash.marks] for clash in notebook.clashes] == [[wrong[2]]]
        assert [mark.card for mark in notebook.marks] == ["acorn"]


def test_when_either_of_two_marks_may_be_wrong_neither_is_believed():
    line = timeline("ABC", [reveal("A", "insect"), look("A", places=[{"table": 1}])])
    notebook = marked(line, (0, "held", "insect", "honey"), (2, "looked_at", "honey"))
    assert [(mark.sighting.move, mark.card) for mark in notebook.clashes[0].marks] == [(0, "honey"), (2, "honey")]
    assert FOOD in places(notebook)["honey"]


def test_wrong_marks_are_set_aside_until_the_rest_fit():
    for seed, (players, options) in enumerate(EVERY_TABLE[::6]):
        table, chance = RealTable(seed, players, options), random.Random(seed)
        line = timeline(players, list(table.play())[:20], **options)
        marks = [Mark(each, card) for each, card in product(line.sightings, CARDS) if chance.random() < 0.1]
        notebook = Notebook(line, marks)
        assert all(notebook.whereabouts().values())
        for clash in notebook.clashes:
            assert Notebook(line, clash.marks).clashes
            assert not any(Notebook(line, set(clash.marks) - {spared}).clashes for spared in clash.marks)


def test_marks_outlast_a_forced_move_but_what_was_said_before_it_does_not():
    moves = [miss("A", "D", "honey"), miss("B", "C", "grapes"), reveal("C", "grapes") | {"force": True}]
    before, after = (places(marked(timeline("ABCD", moves[:count]), (0, "held", "apple"))) for count in (2, 3))
    assert ("hand", "D") in after["honey"] - before["honey"]
    assert before["apple"] == after["apple"] == {("hand", "A"), ("known", "A")}
