"""The menu: few things at first, only those that apply, and everything else a tap or two behind them."""

import html
import re

import pytest

from tests.support.device import text_of
from tests.support.league_tour import make_group
from tests.support.night_tour import END, START_SET, outs
from tests.test_pocket import worker  # noqa: F401

NAMES = ["Aki", "Ben", "Chie"]
ASK = {"do": "ask", "by": "p1", "of": "p2", "card": "salmon", "hit": False}
STEPS = {
    "kuku21": [[], [START_SET], [outs(2)], [outs(3), outs(2, 3)], [END]],
    "shy_bear": [[], [ASK], [END]],
}
MOST = 8
CLOSE_BUTTON = 1


def tappable(menu):
    return len(re.findall(r"<(?:a|button|summary|select|label|input(?! type=\"hidden))\b", menu)) + CLOSE_BUTTON


def rows(reader, sheet="menu"):
    return re.findall(r'id="menu-(?!back)(\w+)"', reader.get(f"sheet/{sheet}").text)


def within_reach(reader):
    """Every address in the menu, and in the sheets of its first level."""
    menu = reader.get("sheet/menu").text
    behind = [reader.get(html.unescape(path)) for path in re.findall(r'hx-get="([^"]*)"', menu)]
    assert all(sheet.status_code == 200 and "not available" not in sheet.text for sheet in behind)
    markup = menu + "".join(sheet.text for sheet in behind)
    return {path.rpartition("/")[2] for path in re.findall(r'(?:href|hx-get|hx-post)="([^"?]*)', markup)}


@pytest.mark.parametrize("in_a_group", [False, True])
@pytest.mark.parametrize("game", STEPS)
def test_the_first_level_is_short_for_everyone_at_every_stage(own_app, device, game, in_a_group):
    host = device(at=own_app)
    if in_a_group:
        make_group(host, NAMES, "Club")
        host.post("plan", game=game)
    else:
        host.make_table(game, NAMES[0]).post("people", name="Ben, Chie")
    readers = [host, device(at=own_app).sit(host.code(), "Ben"), device("ja", at=own_app).watch(host.code())]

    def check():
        for reader in readers:
            assert 4 <= tappable(reader.get("sheet/menu").text) <= MOST
            assert {"night", "board", "ja-easy"} <= within_reach(reader)
        assert ("group" in within_reach(host)) != in_a_group

    check()
    assert host.post("start").status_code == 200
    for moves in STEPS[game]:
        host.play(*moves)
        check()
    host.post("games/1/final")
    check()


@pytest.mark.parametrize("game", STEPS)
def test_it_is_as_short_in_the_pocket_edition(worker, game):  # noqa: F811
    lobby = dict(worker.post("tables", game=game, name="Aki, Ben").headers)["Location"]
    so_far = [[move for moves in STEPS[game][: n + 1] for move in moves] for n in range(len(STEPS[game]))]
    for table in (lobby, *(worker.start_game(game, *moves) for moves in so_far)):
        assert 4 <= tappable(worker.get(f"{table}sheet/menu")) <= MOST


def test_all_that_a_host_may_do_in_mid_set_is_two_taps_into_the_menu(device):
    host = device().start_game(NAMES)
    host.play(START_SET, outs(2))
    wanted = "rounds adjust overrule recount people join leave reseat dealer ledger night group record.json"
    wanted += " options chips coach board host ja ja-easy last-set log"
    assert set(wanted.split()) - within_reach(host) == set()
    assert "I am someone else" in host.get("sheet/people").text


def test_only_what_applies_is_offered(device):
    host = device().start_game(NAMES, real_chips=False)
    assert rows(host, "fix") == ["adjust"]
    host.play(START_SET)
    assert rows(host, "fix") == ["undo", "adjust", "overrule"]
    host.play(outs(2))
    assert rows(host, "fix") == ["undo", "rounds", "adjust", "overrule"]
    assert rows(device().watch(host.code())) == ["records", "table", "language"]
    host.play(END)
    assert rows(host, "fix") == ["undo", "rounds"]
    assert rows(host) == ["fix", "people", "records", "table", "language"]


def test_the_wrong_round_is_chosen_by_what_was_logged_for_it(device):
    host = device().start_game(NAMES)
    host.play(START_SET, outs(2), outs(3), outs(2, 3), outs(2), outs(3))
    host.play(START_SET, {"do": "ceremony", "by": "p1"}, outs(3))
    sheet = host.get("games/1/rounds").text
    listed = re.findall(r'id="round-[^>]*href="([^"]*)">(.*?)</a>', sheet, re.DOTALL)
    assert [text_of(words) for _, words in listed] == [
        "Set 2, round 1 Out: Chie Ceremony: Aki",
        "Set 1, round 5 Out: Chie",
        "Set 1, round 4 Out: Ben",
        "Set 1, round 3 Out: Ben and Chie",
        "Set 1, round 2 Out: Chie",
    ]
    assert all(host.get(address).status_code == 200 for address, _ in listed)
