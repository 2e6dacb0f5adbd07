"""The coached game of Shy Bear, and how the last action is shown."""

import re

from tests.support.device import text_of
from tests.support.shy_bear_tour import ask, show

NAMES = ["Ana", "Ben", "Cho"]


def advice(phone):
    return text_of(re.search(r'<div id="coach".*?</div>', phone.look(), re.S)[0])


def coached(device, **options):
    phone = device().start_game(NAMES, "shy_bear", **options)
    assert 'id="coach"' not in phone.look()
    phone.post("coach", on="1")
    return phone


def test_each_rule_is_told_as_it_comes_up(device):
    phone = coached(device)
    assert "Guess the bear’s card to win" in advice(phone)
    for move, *told in [
        (ask(1, 2, "honey"), "A miss costs a card", "Ben: ask someone"),
        (ask(2, 1, "walnut", True), "cannot be the food", "Cho: ask, or swap"),
        ({"do": "swap", "by": "p3", "place": {"table": 1}}, "Sideways means", "Ana: with no hand"),
        ({"do": "recover", "by": "p1", "facing": "known"}, "uses the turn", "Ben: ask, or guess"),
        (show(2, "grapes"), "Ben: tap whose hand"),
        ({"do": "look", "by": "p2", "hands": ["p1"]}, "Keep what you saw"),
        ({"do": "guess", "by": "p3", "card": "apple", "right": False}, "A wrong guess puts Cho out"),
        ({"do": "open", "by": "p3", "cards": ["acorn", "insect"]}, "keeps quiet"),
        ({"do": "guess", "by": "p1", "card": "honey", "right": True}, "That is the whole game"),
    ]:
        phone.play(move)
        assert [each for each in told if each not in advice(phone)] == [], advice(phone)


def test_the_coach_gives_away_no_earlier_move(device):
    """The two tables come to the same layout and the same last action by different ways."""
    ways = [
        [{"do": "swap", "by": "p1", "place": {"table": 1}}, ask(2, 3, "honey")],
        [{"do": "swap", "by": "p1", "place": {"table": 2}}, ask(2, 1, "apple")],
    ]
    told = []
    for way in ways:
        phone = coached(device)
        phone.play(*way, {"do": "swap", "by": "p3", "place": {"table": 1}})
        told.append(advice(phone))
        phone.post("log", undo="1")
        assert "miss" not in advice(phone)
    assert told[0] == told[1]


def test_cards_fly_between_places_that_are_on_the_screen_but_not_after_an_undo(device):
    phone = device().start_game(NAMES, "shy_bear")

    def flights(path=""):
        page = phone.get(path).text
        paths = re.search(r'data-flights="([^"]*)"', page)[1].replace("&gt;", ">").replace("leaf:", "").split()
        assert all(f'id="{stop}"' in page for path in paths for stop in path.split(">"))
        return paths

    phone.play(ask(1, 2, "honey", True))
    assert flights() == flights("board") == ["hand-p2>plaza", "hand-p1>hand-p3", "hand-p3>hand-p1"]
    phone.play({"do": "swap", "by": "p2", "place": {"table": 2}})
    assert flights() == ["hand-p2>spare-2", "spare-2>hand-p2"]
    phone.post("log", undo="1")
    assert flights() == []


def test_the_bear_eats_only_a_food_that_was_named(device):
    phone = device().start_game(NAMES, "shy_bear")
    phone.play({"do": "guess", "by": "p1", "card": "honey", "right": True})
    assert all("eating.svg" in phone.get(path).text and "Yum, Honey" in phone.get(path).text for path in ("", "board"))
    phone.post("log", undo="1")
    phone.play({"do": "end"})
    assert "dozing.svg" in phone.look()
    assert "oney" not in phone.look()
