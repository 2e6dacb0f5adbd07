"""An evening of known length."""

import re
import time

import pytest

from companion.screens.kuku21.length import lengths
from companion.screens.kuku21.simulated_rounds import ROUNDS
from tests.kuku21.lengths import games_of, usual_rounds
from tests.support.device import text_of
from tests.support.ledger_tour import START, moves, news, outs, tap

NAMES = ["Aki", "Ben", "Chie"]
ONE_SET = [START, outs(1), outs(2), outs(3), outs(1, 2)]
IN_MID_SWAP = [{"do": "stay", "by": "p2"}, {"do": "ask", "by": "p3"}]


def is_over(host):
    return 'id="again"' in host.look()


def test_the_table_of_estimates_is_what_the_simulator_gives():
    assert usual_rounds(5, 10) == ROUNDS[5, 10]


def test_most_fresh_games_fall_within_an_estimate_made_between_two_rows():
    for length, games in zip(lengths(4, 8), games_of(4, 8, batch="fresh"), strict=True):
        assert sum(length.fewest <= rounds <= length.most for rounds in games) >= 0.65 * len(games)


def test_a_standard_game_for_eight_takes_what_the_box_says():
    assert lengths(8, 15)[-1].minutes == 30


def test_nothing_is_estimated_beyond_what_was_simulated():
    assert [each.fewest for each in lengths(1, 15) + lengths(13, 15)] == [None] * 6
    assert [each.most is None for each in lengths(6, 999)] == [False, False, True]


def test_the_lobby_offers_lengths_for_this_many_players_and_the_choice_ends_the_game(device):
    host = device().make_table(name="Aki")
    for name in NAMES[1:]:
        host.post("people", name=name)
    assert "Standard about 15 min" in text_of(host.look())
    settings = host.get("sheet/settings").text
    assert "1 set about 3 min 3 sets about 8 min Standard about 15 min" in text_of(settings)
    assert re.findall(r'id="length-(\w+)"[^>]*aria-pressed="true"', settings) == ["standard"]
    assert "1 set about 3 min" in text_of(host.post("plan", sets=1).text)
    host.post("start")
    host.play(*ONE_SET)
    assert is_over(host)


@pytest.mark.parametrize("so_far", [[], [START], [START, {"do": "ceremony", "by": "p1"}], [START, *IN_MID_SWAP]])
def test_a_set_can_be_made_the_last_at_any_moment_by_one_legal_move(device, so_far):
    host = device().start_game(NAMES)
    host.play(*so_far)
    before, logged = host.chips(), moves(host)
    assert "last" in text_of(host.get("sheet/end").text)
    assert [host.post("last-set", set=1).status_code for _ in range(2)] == [200, 200]
    assert moves(host) == [*logged[:1], {"do": "options", "set": {"sets": 1}}, *logged[1:]]
    assert host.chips() == before
    assert "Set 1 will be the last." in news(host)
    tap(host, "undo")
    assert moves(host) == logged
    tap(host, "redo")
    host.play(*ONE_SET[bool(so_far) :])
    assert is_over(host)


def test_calling_the_last_set_can_be_taken_back_and_does_not_shorten_the_rematch(device):
    host = device().start_game(NAMES, sets=3)
    host.play(START)
    host.post("last-set", set=1)
    assert "Play on after set 1" in text_of(host.get("sheet/end").text)
    host.post("last-set", set=1, play_on=1)
    assert "Set 3 will be the last." in news(host)
    host.post("last-set", set=1)
    host.play(*ONE_SET[1:])
    host.post("again")
    assert host.get("games/2/record.json").json()["options"]["sets"] == 3


def test_a_menu_left_open_still_works_until_its_set_has_ended(device):
    host = device().start_game(NAMES)
    host.play(START)
    slow = device().sit(host.code(), "Ben")
    host.play(outs(1))
    assert slow.post("last-set", set=1).status_code == 200
    tap(host, "undo")
    host.play(*ONE_SET[2:])
    assert "Set 1 has already ended" in text_of(slow.post("last-set", set=1).text)


def is_offered(host):
    return 'id="call-last-set"' in host.look()


@pytest.fixture
def wait(monkeypatch):
    def minutes(n):
        later = time.time() + 60 * n
        monkeypatch.setattr(time, "time", lambda: later)

    return minutes


def test_the_last_set_is_offered_while_there_is_still_time_to_finish_it(device, wait):
    host = device().start_game(NAMES)
    host.post("finish", at=int(time.time()) + 30 * 60)
    host.play(START)
    assert not is_offered(host)
    wait(25)
    assert is_offered(host)
    host.post("last-set", set=1)
    assert not is_offered(host)
    tap(host, "undo")
    assert is_offered(host)
    host.post("finish")
    assert not is_offered(host)


def test_a_slow_table_is_offered_it_sooner_and_next_weeks_is_not(device, wait):
    host = device().start_game(NAMES)
    host.post("finish", at=int(time.time()) + 40 * 60)
    for move in ONE_SET[:4]:
        assert not is_offered(host)
        wait(5)
        host.play(move)
    assert is_offered(host)
    wait(7 * 24 * 60)
    assert not is_offered(host)


@pytest.mark.parametrize("at", ["soon", "-5", "99999999999"])
def test_a_time_that_is_none_is_refused(device, at):
    assert "Finish by" in text_of(device().make_table().post("finish", at=at).text)
