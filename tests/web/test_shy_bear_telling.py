"""How Shy Bear's instructions are put, on the screen and aloud."""

import re

import pytest

from tests.support.device import text_of
from tests.support.shy_bear_tour import ask, show

NAMES = ["Ana", "Ben", "Cho", "Dan"]


def instructions(phone):
    return [text_of(line) for line in re.findall(r'<p class="todo".*?</p>', phone.look())]


@pytest.mark.parametrize(
    ("players", "direction", "told"),
    [
        (3, "clockwise", "Ana ⇄ Cho"),
        (4, "clockwise", "Ana → Cho → Dan → Ana"),
        (4, "counter_clockwise", "Ana → Dan → Cho → Ana"),
    ],
)
def test_the_honey_names_those_who_pass(device, players, direction, told):
    phone = device().start_game(NAMES[:players], "shy_bear", direction=direction)
    phone.play(ask(1, 2, "honey", True))
    assert told in text_of(phone.look())


def test_a_chestnut_for_everyone_needs_no_names(device):
    phone = device().start_game(NAMES, "shy_bear", edition="liberation")
    phone.play(ask(1, 2, "honey"), ask(2, 3, "honey"), ask(3, 4, "honey"), ask(4, 1, "apple"))
    phone.play(ask(1, 2, "apple"), ask(2, 3, "apple"), ask(3, 4, "apple"), show(4, "chestnut"))
    assert "Everyone passes a face-down card to the right." in text_of(phone.look())


def test_a_swap_says_where_with_the_swappers_face(device):
    phone = device().start_game(NAMES[:3], "shy_bear")
    phone.play({"do": "swap", "by": "p1", "place": {"table": 2}})
    assert instructions(phone) == ["Ana takes spare card 2 and lays one there, sideways."]
    assert re.search(r'class="todo"[^>]*><bdi class="f\d+"', phone.look())


def test_which_card_each_passes_for_the_chestnut_is_an_instruction(device):
    phone = device().start_game(NAMES[:2], "shy_bear", edition="liberation")
    phone.play(ask(1, 2, "honey"), ask(2, 1, "apple"), ask(1, 2, "walnut"), show(2, "chestnut"))
    phone.play({"do": "pass", "facing": {"p1": "known", "p2": "unknown"}})
    assert instructions(phone)[1:3] == ["Ana: the upright one.", "Ben: the sideways one."]


def test_a_reading_does_not_run_into_the_particle_before_it(device):
    """A voice would read は場 as はば."""
    phone = device().start_game(NAMES[:3], "shy_bear")
    phone.get("/language/ja")
    phone.play(show(1, "insect"), {"do": "look", "by": "p1", "places": [{"table": 1}]})
    assert "さん、ば1のカードを見てください。" in "".join(re.findall(r'data-say="([^"]+)"', phone.look()))
