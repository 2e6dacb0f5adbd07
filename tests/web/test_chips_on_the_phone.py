"""The phone keeps the chips: it changes what is said and shown, and nothing else."""

import re

import pytest

from companion.words.phrases import catalog
from tests.support.device import text_of
from tests.support.league_tour import make_group, start_night
from tests.support.ledger_tour import START, Preview, moves, news, outs, tap

NAMES = ["Aki", "Ben", "Chie", "Dan"]


@pytest.fixture
def host(device):
    return device().start_game(NAMES, real_chips=False)


def chosen(phone):
    return re.search(r'id="chips-(\w+)"[^>]*aria-pressed="true"', phone.get("sheet/settings").text)[1]


def test_a_new_table_starts_with_the_phone_and_a_group_remembers_its_choice(device):
    host = device()
    group = make_group(host, NAMES)
    assert chosen(host) == "phone"
    host.post("chips", kind="real")
    assert chosen(start_night(host, group, NAMES)) == "real"
    assert chosen(host.make_table()) == "phone"


def test_the_news_says_what_happened_and_undo_puts_the_chips_back(host):
    host.play(START, outs(1), outs(2))
    assert news(host) == "Ben is out, −2. Chie deals round 3."
    assert 'data-say="Ben, minus 2."' in host.look()
    tap(host, "undo")
    assert news(host) == "Undone: round 2, Ben out."
    assert 'data-flights="chip:pot&gt;p2*2"' in host.look()
    assert host.chips()["Ben"] == 14


def test_the_record_and_the_ledger_are_the_same_either_way(host, device):
    other = device().start_game(NAMES)
    for each in (host, other):
        each.play(START, outs(1), {"do": "ceremony", "by": "p3"}, outs(2))
    assert moves(host) == moves(other)
    assert host.get("games/1/ledger.csv").text == other.get("games/1/ledger.csv").text


@pytest.mark.parametrize("answer", [{}, {"moved": "yes"}])
def test_a_forgotten_ceremony_is_put_right_with_no_question(host, answer):
    host.play(START, outs(1))
    preview = Preview(host, "amend/1/1", ceremony="p2", out="p1")
    assert "Ben +3; Aki, Chie and Dan −1. Amend the round" in preview.text
    assert preview.apply(**answer).status_code == 303
    assert news(host) == "Set 1, round 1 was amended. Ben +3; Aki, Chie and Dan −1."


def test_nobody_is_offered_a_recount(host):
    host.play(START, outs(1), {"do": "end"})
    table = host.base.rpartition("/")[2]
    pages = [host.get(path).text for path in ("", "sheet/fix", "games/1/ledger", f"/rules/kuku.mistake?table={table}")]
    assert 'id="cure-amend"' in pages[-1]
    assert not any("/recount" in page for page in pages)
    assert "nothing to recount" in text_of(Preview(host, "recount", p1=14, p2=13).text)


def test_changing_to_real_chips_says_what_to_deal_out_and_undo_counts_from_there(own_app, device):
    host = device(at=own_app).start_game(NAMES, real_chips=False)
    host.play(START, outs(1), outs(2), outs(2))
    tap(host, "undo")
    for _ in range(2):
        host.post("chips", kind="real")
    own_app.restart()
    assert news(host).startswith("Deal out: Chie and Dan 14 each; Aki 13; Ben 12; the pot 7. Undone")
    tap(host, "undo")
    assert news(host).endswith("after “dealing them out”: Ben takes 2 from the pot.")


def test_each_of_the_phones_phrases_stands_in_for_one():
    own = {key.removeprefix("phone.") for key in catalog() if key.startswith("phone.")}
    assert own and own <= set(catalog())
    reworded = {key.replace(".event.", ".spoken.") for key in own if ".event." in key}
    assert reworded & set(catalog()) <= own
