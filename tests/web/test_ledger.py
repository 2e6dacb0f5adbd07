import csv
import io
import re

import pytest

from tests.support.device import text_of
from tests.support.ledger_tour import START, outs

ONE_SET = [START, outs(1), outs(2), outs(3), outs(1, 2, 3)]


@pytest.fixture
def host(device):
    return device().start_game(["Aki", "Ben", "Chie", "Dan"], chips="99")


def ledger(device, **query):
    return text_of(device.get("games/1/ledger", **query).text)


def amend_links(device):
    return re.findall(r'/amend/([\d/]+)"', device.get("games/1/ledger").text)


def test_each_line_shows_what_both_sides_then_hold(host):
    host.play(*ONE_SET, {"do": "leave", "who": "p1"})
    host.play({"do": "join", "name": "p1", "after": "p2"}, START, {"do": "ceremony", "by": "p2"}, outs(1))
    first, second = ledger(host, set=1), ledger(host)
    assert "Chie now 95 3 Out Pot now 10" in first
    assert "Pot now 0 10 Survived Dan now 108 Dropped out: Aki" in first
    assert "Between sets Left with 97: Aki Joined with 97: Aki" in first
    assert "Chips after set 1 Player This set Chips Aki −2 97 Ben −3 96 Chie −4 95 Dan +9 108 Pot 0" in first
    assert "Aki now 94 1 Out Pot now 5" in second


def test_fees_and_each_ceremony_fold_into_one_line(host):
    host.play(START, {"do": "ceremony", "by": "p2"}, {"do": "ceremony", "by": "p3"}, outs(1))
    folded = map(text_of, re.findall(r"<summary.*?</summary>", host.get("games/1/ledger").text, re.DOTALL))
    assert list(folded) == [
        "4 players 1 each 4 Fee Pot now 4",
        "3 players 1 each 3 Ceremony Ben now 101",
        "3 players 1 each 3 Ceremony Chie now 100",
    ]


def test_a_long_game_links_to_a_few_sets_and_can_jump_to_any(host):
    for _ in range(12):
        host.log(*ONE_SET)
    assert re.findall(r'href="\?set=(\d+)"', host.get("games/1/ledger", set=6).text) == ["1", "5", "6", "7", "12"]
    for typed, shown in [("３", 3), ("99", 12), ("-1", 1), ("x", 12)]:
        assert f"Set {shown} Round 1" in ledger(host, set=typed)


def test_what_was_done_before_the_first_set_has_a_page(host):
    assert "No chips have moved." in ledger(host)
    host.play({"do": "adjust", "from": "p1", "to": "p2", "chips": 4, "note": "<b>loan</b>"}, START)
    assert "Aki now 95 4 Correction Ben now 103 <b>loan</b>" in ledger(host, set=0)


def test_amend_links_are_for_players_and_finished_rounds_of_an_open_game(host, device):
    host.play(START, outs(1), outs(2), {"do": "out", "who": "p3"})
    assert amend_links(host) == ["1/1", "1/2"]
    assert amend_links(device().watch(host.code())) == []
    host.play({"do": "end"})
    assert amend_links(host) == ["1/1", "1/2"]
    host.post("again")
    assert "Round 2" in ledger(host)
    assert amend_links(host) == []


def test_the_csv_suits_japanese_excel_and_typed_words_stay_text(device):
    names = ["=1+1", "＠あき", "1-2", 'Ben "B", 2nd', "+81", "3号"]
    host = device("ja").start_game([*names[:3], "Ben", *names[4:]])
    host.post("people/p4", name=names[3])
    host.play(START, {"do": "adjust", "from": None, "to": "p4", "chips": 2, "note": "\t\n-2+3"})
    answer = host.get("games/1/ledger.csv")
    assert answer.headers["Content-Disposition"].endswith('.csv"')
    assert answer.content.startswith(b"\xef\xbb\xbf")
    heading, *fees, correction = csv.reader(io.StringIO(answer.content.decode("utf-8-sig"), newline=""))
    assert heading == ["手数", "セット", "ラウンド", "理由", "払った側", "受け取った側", "枚数", "メモ"]
    assert [row[4] for row in fees] == ["'=1+1", "'＠あき", "'1-2", 'Ben "B", 2nd', "'+81", "3号"]
    assert correction == ["2", "1", "1", "訂正", "場", 'Ben "B", 2nd', "2", "'  -2+3"]
    assert answer.content.count(b"\r\n") == answer.content.count(b"\n") == 8


@pytest.mark.parametrize("page", ["ledger", "ledger.csv"])
def test_a_stranger_sees_no_ledger(host, device, page):
    assert device().get(f"{host.base}/games/1/{page}").status_code == 404


@pytest.mark.parametrize(
    ("lang", "names", "payers", "pot"),
    [
        ("en", ["pot", "Pot (player)", "場"], ["pot (player) (player)", "Pot (player)", "場"], "Pot"),
        ("ja", ["Pot", "場"], ["Pot", "場（プレイヤー）"], "場"),
    ],
)
def test_a_player_named_like_the_pot_is_told_apart_in_the_csv(device, lang, names, payers, pot):
    host = device(lang).start_game(names)
    host.play(START)
    _, *fees = csv.reader(io.StringIO(host.get("games/1/ledger.csv").text))
    assert [row[4:6] for row in fees] == [[payer, pot] for payer in payers]
