"""The walkthroughs, and turning the coach on and off."""

import re

import pytest

from companion.games import GAMES
from companion.web.routes.walkthrough import walkthrough_steps
from tests.support.device import text_of


def step_in(markup):
    found = re.search(r'id="step-(\d+)"', markup)
    return found and int(found[1])


@pytest.fixture
def aki(device):
    return device().make_table("kuku21", "Aki")


@pytest.fixture
def ben(device, aki):
    return device("ja").sit(aki.code(), "Ben")


@pytest.mark.parametrize("game", GAMES)
def test_a_walkthrough_has_at_most_eight_steps_and_reads_in_two_minutes(device, game):
    reader, steps = device(), range(1, walkthrough_steps(game) + 1)
    pages = [reader.get(f"/rules/{game}/walkthrough", step=step).text for step in steps]
    assert [step_in(page) for page in pages] == list(steps) and 5 <= len(steps) <= 8
    lessons = [text_of(re.search(r'class="lesson taught">(.*?)</div>', page, re.S)[1]) for page in pages]
    assert len(" ".join(lessons).split()) <= 2 * 130  # Words a minute, read aloud.
    assert [step_in(reader.get(f"/rules/{game}/walkthrough", step=odd).text) for odd in ("x", -1, 99)] == [
        1,
        1,
        steps[-1],
    ]


def test_every_phone_and_the_board_stay_on_one_step(aki, ben):
    with ben.stream() as phone, ben.stream(view="board") as board:
        assert step_in(next(phone)) is step_in(next(board)) is None
        for step in (1, 2):
            aki.post("walkthrough", at=step - 1, to=step)
            assert step_in(next(phone)) == step_in(next(board)) == step
        ben.post("walkthrough", at=2, to=0)
        assert step_in(next(phone)) is step_in(next(board)) is None


def test_a_tap_on_a_step_that_the_table_has_left_moves_nothing(aki, ben):
    aki.post("walkthrough", at=0, to=1)
    assert [step_in(phone.post("walkthrough", at=1, to=2).text) for phone in (aki, ben)] == [2, 2]
    aki.post("walkthrough", at=2, to=3)
    assert step_in(ben.post("walkthrough", at=1, to=2).text) == 3
    assert step_in(ben.post("walkthrough", at=0, to=1).text) == 3


def test_it_never_takes_over_a_game_in_play(aki, ben):
    aki.look()
    aki.post("start")
    assert ben.post("walkthrough", at=0, to=1).status_code == 422
    assert step_in(aki.look()) is None


@pytest.mark.parametrize("game", GAMES)
def test_only_a_table_that_asks_is_coached_and_one_tap_ends_it(device, game):
    host = device().start_game(["Aki", "Ben", "Chie"], game)
    assert 'id="coach"' not in host.look()
    assert 'id="coach-off"' in host.post("coach", on=1).text
    assert 'id="coach"' not in host.post("coach").text
