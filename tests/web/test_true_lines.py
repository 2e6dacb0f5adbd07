"""Lines that are easily made false: who is told what, in which order, and by what name."""

import html
import re

import pytest

from tests.support.device import text_of
from tests.support.ledger_tour import START, news, outs, tap
from tests.support.shy_bear_tour import ask, show
from tests.web.test_shy_bear import guess

NAMES = ["Aki", "Ben", "Chie"]
CHERRY = "さくらんぼちゃん"


def heard(phone):
    """What the voice makes of the news."""
    lines = re.findall(r"<p([^>]*)>(.*?)</p>", re.search(r'id="news".*?</div>', phone.look(), re.S)[0], re.S)
    words = (said[1] if (said := re.search('data-say="(.*?)"', tag)) else line for tag, line in lines)
    return " ".join(html.unescape(re.sub("<rt>.*?</rt>|<[^>]*>", "", each)).strip() for each in words)


@pytest.mark.parametrize("also", [{}, {"all_out": "carry_over"}])
def test_a_limit_that_has_been_reached_names_the_set_that_is_really_last(device, also):
    host = device().start_game(NAMES)
    host.play(START, outs(1), outs(1), outs(1), outs(1, 2), {"do": "options", "set": {"sets": 1, **also}})
    assert "Set 2 will be the last." in news(host)
    assert "Before the last set" in host.look()
    assert "The limit is now 1 set." in text_of(host.get("games/1/", move=6).text)


def test_no_limit_outlasts_someone_who_could_not_pay(device):
    host = device().start_game(NAMES, chips=1)
    host.play(START, outs(1), {"do": "options", "set": {"sets": 5}})
    assert news(host) == "Set 1 will be the last."


def test_the_voice_ends_on_the_winner(device):
    host = device().start_game(NAMES, sets=1)
    host.play(START, *[{"do": "ceremony", "by": "p3"}, outs(1)] * 3, {"do": "ceremony", "by": "p3"})
    host.play({"do": "adjust", "from": "p2", "to": "p3", "chips": 5}, outs(1, 3))
    assert heard(host) == "Aki and Chie drop out. Ben, take the pot of 9. Chie wins!"


def test_the_leader_is_warned_that_a_leaver_cannot_win(device):
    host = device().start_game(NAMES)
    assert "in the lead" not in host.get("sheet/leave").text
    host.play(START, outs(1, 2))
    assert "Chie is in the lead, but a leaver cannot win." in text_of(host.get("sheet/leave").text)


def test_the_coach_plays_round_one_on_after_an_effect(device):
    host = device().start_game(NAMES)
    host.post("coach", on="1")
    host.play(START)
    assert "Play on: the lowest is out too." in text_of(host.look())


@pytest.mark.parametrize(
    ("game", "moves"), [("kuku21", [START, outs(1)]), ("shy_bear", [ask(1, 2, "honey")])], ids=["kuku21", "shy_bear"]
)
def test_a_name_is_cut_for_the_eye_only(device, game, moves):
    host = device("ja").start_game([CHERRY, "みお"], game)
    host.play(*moves)
    assert "さくらんぼち…" in news(host)
    assert CHERRY in heard(host) and "ちゃんさん" not in heard(host)
    tap(host, "undo")
    assert heard(host).count(CHERRY) == 2
    assert "…" not in re.sub(
        r'data-short="[^"]*"|data-text="[^"]*"', "", re.search(r'id="felt".*', host.look(), re.S)[0]
    )


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ([ask(1, 2, "honey")], "Aki takes the card they laid down back into their hand."),
        ([ask(1, 2, "salmon", True)], "Ben takes Salmon from the plaza back into their hand."),
        ([ask(1, 2, "acorn", True)], "Ben takes the Acorn back into their hand."),
        (
            [ask(1, 2, "honey", True)],
            "Aki and Chie hand each other’s card back. Ben takes Honey from the plaza back into their hand.",
        ),
        (
            [ask(1, 2, "apple", True)],
            "Aki, Ben and Chie each take back the card they had before the shuffle. "
            "Ben takes Apple from the plaza back into their hand.",
        ),
        (
            [{"do": "swap", "by": "p1", "place": {"table": 2}}],
            "Aki swaps back: their own card to their hand, and spare card 2 as it lay.",
        ),
        ([show(1, "insect")], "Aki takes Insect from the plaza back into their hand."),
        ([guess(1, "honey", True)], "Turn the bear’s food face down again."),
        ([guess(1, "honey", False)], "Aki hides their cards again, as they were before the guess."),
    ],
)
def test_an_undo_in_shy_bear_says_how_to_put_the_cards_back(device, moves, told):
    host = device().start_game(NAMES, "shy_bear")
    host.play(*moves)
    tap(host, "undo")
    assert news(host).partition(". ")[2] == told


def test_a_run_of_undos_in_shy_bear_moves_every_card_back_and_tells_no_older_question(device):
    host = device().start_game(NAMES, "shy_bear")
    host.play(ask(1, 2, "honey"), ask(2, 3, "salmon", True))
    tap(host, "undo", "undo")
    aki, chie = "Aki takes the card they laid down back into their hand.", "Chie takes Salmon from the plaza back"
    assert news(host).startswith(f"Taken back: move 1. Someone went back 2 entries. {aki}")
    assert news(host).endswith(f"do this instead: {chie} into their hand. {aki}")
    tap(host, "redo")
    assert "Aki lays a card face down, upright." in news(host)
    assert "Honey" not in news(host)


def test_a_pass_round_the_table_goes_back_the_other_way(device):
    host = device().start_game([*NAMES, "Dan"], "shy_bear")
    host.play(ask(1, 2, "honey", True))
    tap(host, "undo")
    assert "passed: Chie to Aki, Dan to Chie and Aki to Dan." in news(host)
