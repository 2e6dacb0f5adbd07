"""The one way to write: repeats, twins, stale posts, refusals and the forms."""

import re

import pytest

from companion.games.codec import dump
from tests.kuku21.real_table import RealTable
from tests.support.device import text_of, version_in


def outs(*who):
    return {"do": "outs", "who": who}


def changes_shown(view):
    seats = re.findall(r'data-person="(\w+)".*?(?:<u\b[^>]*>(.*?)</u>|</label>)', view, re.S)
    return {p: int(n.replace("↓", "-").replace("↑", "") or 0) for p, n in seats}


@pytest.fixture
def aki(device):
    host = device().start_game(["Aki", "Ben", "Chie", "Dai"])
    host.play({"do": "start_set"})
    return host


@pytest.fixture
def ben(device, aki):
    return device("ja").sit(aki.code(), "Ben")


def test_a_move_reaches_each_stream_in_its_own_language(aki, ben):
    with aki.stream() as english, ben.stream() as japanese:
        assert version_in(next(english)) == version_in(next(japanese)) == "1.1"
        aki.log(outs("p3"))
        assert "Chie is out, and pays 1 into the pot." in text_of(next(english))
        assert "Chieはアウト。場に1点払う。" in text_of(next(japanese))


def test_a_repeat_and_a_twin_are_quiet_successes(aki, ben):
    answers = [aki.log(outs("p3"), id="same", version="1.1") for _ in range(2)] + [ben.log(outs("p3"))]
    assert [answer.status_code for answer in answers] == [200] * 3
    assert aki.chips()["Chie"] == 13


def test_a_different_stale_move_shows_what_happened_instead_and_can_be_logged_afresh(aki, ben):
    ben.log(outs("p3"))
    refused = aki.log(outs("p4"))
    assert refused.status_code == 409
    assert "Chie is out, and pays 1" in text_of(refused.text)
    assert "Log mine as well: round 2, Dai out" in text_of(refused.text)
    assert aki.chips() == {"Aki": 14, "Ben": 14, "Chie": 13, "Dai": 14}


def test_a_twin_of_a_move_since_taken_back_is_not_a_success(aki, ben):
    aki.log(outs("p3"))
    aki.post("log", undo="1")
    assert ben.log(outs("p3")).status_code == 409


def test_the_same_result_from_a_second_phone_is_asked_about_before_charging_again(aki, ben):
    ben.log(outs("p3"))
    aki.look()
    asked = aki.log(outs("p3"))
    assert asked.status_code == 409 and "may have logged this already" in asked.text
    assert aki.chips()["Chie"] == 13
    assert aki.log(outs("p3"), again="1").status_code == 200
    assert aki.log(outs("p3")).status_code == 200
    assert aki.chips()["Chie"] == 8


def test_two_phones_undoing_at_once_take_back_one_tap(aki, ben):
    aki.log({"do": "ask", "by": "p2"}, {"do": "accept", "by": "p3"})
    assert "Undo: Ben’s swap" in text_of(aki.look())
    ben.look()
    assert [phone.post("log", undo="1").status_code for phone in (aki, ben)] == [200, 200]
    assert "Undo: start of set 1" in text_of(aki.look())
    assert "Undo: Ben’s swap" in text_of(aki.post("log", redo="1").text)


def test_undo_says_which_chips_go_back(aki):
    aki.log(outs("p4"))
    news = text_of(aki.post("log", undo="1").text)
    assert "Undone: round 1, Dai out" in news and "Dai takes 1 from the pot." in news
    assert changes_shown(aki.look()) == {"p1": 0, "p2": 0, "p3": 0, "p4": 1}


def test_an_illegal_move_changes_nothing_and_links_to_its_ruling(aki):
    refused = aki.log({"do": "ask", "by": "p2"}, {"do": "accept", "by": "p3"}, {"do": "ceremony", "by": "p3"})
    assert refused.status_code == 422
    link = re.search(r'href="(/rules/kuku\.ceremony\.asked[^"]*)"', refused.text)[1]
    assert aki.get(link).status_code == 200
    assert version_in(aki.look()) == "1.1"


def test_a_contradiction_names_the_earlier_move_and_can_be_gone_back_to_or_forced(aki):
    aki.log({"do": "ask", "by": "p2"}, {"do": "refuse", "by": "p3", "card": 6})
    aki.log({"do": "stay", "by": "p3"})
    refused = aki.log({"do": "owl", "by": "p3"})
    assert refused.status_code == 409
    assert "Move 3: Chie refuses Ben with the Lovers." in text_of(refused.text)
    assert "the card that Chie holds is the 6" in text_of(refused.text)
    forced = re.search(r"name=\"moves\" value='([^']*)'", refused.text)[1]
    assert "Chie calls “Kuku!”" in text_of(aki.post("log", moves=forced).text)
    assert "Undo: start of set 1" in text_of(aki.post("log", back_to="3").text)


def test_the_menus_forms_make_their_moves(aki):
    def told(**form):
        answer = aki.post("log", **form)
        assert answer.status_code == 200, text_of(answer.text)
        return text_of(answer.text)

    assert "move 2 from Ben to the pot. (oops)" in told(do="adjust", chips="２", note="oops", to="", **{"from": "p2"})
    assert "New order: Dai → Aki → Ben → Chie" in told(do="reseat", order=["p4"])
    assert "Carry the pot over" in told(do="options", all_out="carry_over", deck_owl="swaps")
    assert "The table rules that Aki and Ben are" in told(do="overrule", alive=["p1", "p2"])
    aki.log({"do": "owl", "by": "p1"})
    refused = aki.post("log", do="show", **{"card.p1": 21, "card.p2": ""})
    assert "Ben: enter a whole number from 1 to 21" in text_of(refused.text)
    assert "Ben is out" in told(do="show", **{"card.p1": 21, "card.p2": 3})
    aki.play({"do": "leave", "who": "p2"})
    assert "Ben is back after Dai, with their own 11" in told(do="join", name="p2", after="p4", chips="15")


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"moves": "{"},
        {"moves": "[" * 5000},
        {"moves": "[7]"},
        {"moves": '[{"do": "fly"}]'},
        {"moves": '[{"do": "stay", "by": "p99"}]'},
        {"moves": '[{"do": "stay", "by": "\\ud800"}]'},
        {"moves": '[{"do": "adjust", "from": "p1", "to": null, "chips": 1, "note": "\\ud800"}]'},
        {"do": "outs"},
        {"do": "nothing"},
        {"do": "adjust", "chips": "-1"},
        {"undo": "1", "version": "x"},
        {"undo": "1", "version": "1.99"},
        {"back_to": "99"},
        {"redo": "1"},
    ],
)
def test_nonsense_is_refused_and_changes_nothing(aki, form):
    assert aki.post("log", **form).status_code in (409, 422)
    assert version_in(aki.look()) == "1.1"


def test_every_sheet_opens_or_says_why_not_in_every_phase(aki, request):
    folder = request.config.rootpath / "templates"
    sheets = {path.stem for path in [*folder.glob("sheets/*"), *folder.glob("kuku21/sheets/*")]}
    for moves in (
        [{"do": "ask", "by": "p2"}],
        [{"do": "through", "by": p} for p in ("p3", "p4", "p1")],
        [{"do": "draw", "by": "p2"}, {"do": "owl", "by": "p2", "force": True}],
        [outs("p1"), {"do": "out", "who": "p1"}],
        [outs("p2"), outs("p2"), outs("p1", "p2", "p3")],
        [{"do": "end"}],
    ):
        aki.play(*moves)
        for name in sheets:
            assert 'id="sheet-title"' in aki.get(f"sheet/{name}").text, name


@pytest.mark.parametrize("seed", [0, 5, 9, 17])
def test_every_move_of_a_true_game_can_be_shown_and_taken_back(device, seed):
    real = RealTable(seed).play(most_moves=80)
    host = device().start_game([f"n{n}" for n in range(len(real.players))], first=real.first, **dump(real.options))
    for n in range(len(real.players), 12):
        host.post("people", name=f"n{n}")
    for before, move, _, after in real.history:
        assert host.log(dump(move)).status_code == 200
        # By the stacks themselves, and not by the events from which the screen works it out.
        expected = {p: before.chips[p] - after.chips[p] for p in before.seats}
        if dump(move)["do"] in ("start_set", "ceremony"):  # One chip from everyone is told in the news alone.
            expected = {p: n if abs(n) > 1 else 0 for p, n in expected.items()}
        assert changes_shown(host.post("log", undo="1").text) == expected
        assert host.post("log", redo="1").status_code == 200


def test_a_stop_that_is_not_to_count_stays_so_when_it_is_offered_afresh(server, aki, ben):
    ben.log(outs("p3"))
    refused = aki.log({"do": "end"}, uncounted="1")
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', refused.text))
    assert aki.log({"do": "end"}, **fields).status_code == 200
    assert not server.store.table(aki.base.rpartition("/")[2]).games[-1].counted
