"""Try it: a sample table leads its visitor through a move, and touches nothing real."""

import html
import re

import pytest

from companion.tables import limits
from tests.support.device import text_of
from tests.support.night_tour import END, outs
from tests.support.shy_bear_tour import ask

HAPPENED = {"kuku21": outs(4), "shy_bear": ask(2, 1, "honey")}
SOMETHING_ELSE = {"kuku21": outs(1, 2), "shy_bear": ask(2, 3, "apple")}
RULINGS = {"kuku21": "kuku.tie", "shy_bear": "bear.ask.bluff"}
games = pytest.mark.parametrize("game", HAPPENED)


def trying(visitor, game="kuku21"):
    visitor.base = visitor.submit("/try", game=game).headers["Location"].rstrip("/")
    visitor.look()
    return visitor


def step(visitor):
    return re.search(r'id="sample" class="coach sample (\w+)"', visitor.look())[1]


@games
@pytest.mark.parametrize("voice", ["en", "ja", "ja-easy"])
def test_it_leads_through_logging_undoing_and_a_question_to_a_real_table(device, game, voice):
    visitor = device()
    visitor.get(f"/language/{voice}")
    assert step(trying(visitor, game)) == "log"
    visitor.play(HAPPENED[game])
    assert step(visitor) == "logged"
    visitor.post("log", undo="1")
    assert step(visitor) == "ask"
    page = visitor.look()
    question = html.unescape(re.search(r'id="sample-question"[^>]*hx-get="([^"]*)"', page)[1])
    answer = visitor.get(question).text
    assert re.search(r'class="verdict".*?/rules/([\w.]+)', answer, re.S)[1] == RULINGS[game]
    assert f'href="/?game={game}#make"' in page


def test_it_says_what_has_just_happened_to_the_animals(device):
    assert "Fox showed a 3, the lowest." in text_of(trying(device()).look())
    assert "Chick asked Rabbit for Honey." in text_of(trying(device(), "shy_bear").look())


@games
def test_it_follows_a_visitor_who_does_something_else(device, game):
    visitor = trying(device(), game)
    visitor.post("log", undo="1")
    assert step(visitor) == "rewound"
    visitor.post("log", redo="1")
    assert step(visitor) == "log"
    visitor.play(SOMETHING_ELSE[game])
    assert step(visitor) == "other"
    visitor.play(END)
    page = visitor.look()
    assert ('id="real-table"' in page, 'id="again"' in page) == (True, False)
    visitor.post("games/1/final")
    review = visitor.get("games/1/").raise_for_status().text
    for link in re.findall(rf'href="({visitor.base}[^"]*)"', page + review):
        assert visitor.get(link).status_code == 200, link


@games
def test_it_is_in_no_list_and_the_database_is_not_written(device, own_app, game, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 0)
    visitor = device(at=own_app)
    before = own_app.store.value("SELECT count(*) FROM posts")
    trying(visitor, game).play(HAPPENED[game], END)
    assert (own_app.store.table_count(), own_app.store.value("SELECT count(*) FROM posts")) == (0, before)
    assert visitor.base not in visitor.get("/").text + visitor.get("/history").text


def test_nobody_can_join_it_and_it_cannot_become_a_real_table(device):
    visitor, other = trying(device()), device()
    assert not re.search("open-qr|open-menu", visitor.look())
    assert other.get(f"{visitor.base}/").status_code == other.get("/j/-").status_code == 404
    refused = [visitor.get(page) for page in ("sheet/qr", "board", "seat")]
    refused += [visitor.post("people", name="Ana"), visitor.post("again"), visitor.post("unstart")]
    assert all("That needs a real table." in text_of(answer.text) for answer in refused)


def test_a_device_has_one_and_the_oldest_makes_room(device, monkeypatch):
    monkeypatch.setattr(limits, "SAMPLES", 2)
    ana = trying(device())
    first = ana.base
    gone = trying(ana, "shy_bear").get(f"{first}/")
    assert (gone.status_code, 'href="/try"' in gone.text) == (404, True)
    visitors = [ana, trying(device()), trying(device())]
    assert [each.get("").status_code for each in visitors] == [404, 200, 200]


def test_it_is_soon_forgotten(device, monkeypatch):
    visitor = trying(device())
    monkeypatch.setattr(limits, "SAMPLE_SECONDS", -1)
    assert "has been cleared away" in text_of(visitor.log(outs(4)).text)


def test_it_takes_only_so_many_taps(device, monkeypatch):
    monkeypatch.setattr(limits, "TAPS_AT_A_SAMPLE", 8)
    visitor = trying(device())
    answers = [visitor.post("logging", by=by) for by in ["turns", "results"] * 5]
    assert [answer.status_code for answer in answers] == [200] * 8 + [422] * 2


def test_a_game_that_has_no_sample_is_refused(device):
    assert device().submit("/try", game="chess").status_code == 404
