import re
import sqlite3
from contextlib import closing

from tests.support.device import text_of
from tests.support.night_tour import END, START_SET, outs

NAMES = ["Aki", "Ben", "Chie"]


def two_games(host):
    """Ben and Chie share Kuku21, and then Ben wins Shy Bear."""
    host.start_game(NAMES)
    host.play(START_SET, outs(1), END)
    host.post("again", lobby=1)
    host.post("plan", game="shy_bear", first="p2")
    host.post("start")
    host.play({"do": "guess", "by": "p2", "card": "honey", "right": True})
    return host


def links(page):
    return re.findall(r'<a [^>]*href="([^"]*)"', page.text)


def test_the_night_counts_wins_of_both_kinds_and_keeps_a_secret_game_closed(device):
    host = two_games(device())
    night = host.get("night")
    assert "Ben Kuku21 ×1 Shy Bear ×1 2 wins Chie Kuku21 ×1 1 win Aki 0 wins" in text_of(night.text)
    assert f"{host.base}/games/1/" in links(night)
    assert f"{host.base}/games/2/" not in links(night) + links(host.get("/"))
    assert "Honey" not in night.text
    host.post("log", undo=1)
    assert "Ben Kuku21 ×1 1 win" in text_of(host.get("night").text)
    host.post("log", redo=1)
    host.post("again")
    assert f"{host.base}/games/2/" in links(host.get("night"))


def test_only_the_host_deletes_a_game_and_is_asked_first(device, server):
    host = two_games(device())
    guest = device().sit(host.code(), "Dai")
    assert [link for link in links(host.get("night")) if "delete" in link] == [host.path("games/1/delete")]
    assert "delete" not in guest.get("night").text
    assert guest.submit("games/1/delete").status_code == 403
    assert "still on the table" in host.submit("games/2/delete").text
    assert "cannot be undone" in host.get("games/1/delete").text
    assert host.get("games/1/").status_code == 200

    assert [host.submit("games/1/delete").status_code for _ in range(2)] == [303, 303]
    assert host.get("games/1/").status_code == host.get("games/1/delete").status_code == 404
    assert "Ben Shy Bear ×1 1 win" in text_of(host.get("night").text)
    with closing(sqlite3.connect(server.data / "kumakuku.db")) as db:
        kept = db.execute("SELECT DISTINCT game FROM entries WHERE table_id = ?", (host.base.rpartition("/")[2],))
        assert kept.fetchall() == [(2,)]


def test_a_table_plays_on_after_its_only_game_is_deleted_from_the_lobby(device):
    host = device().start_game(NAMES)
    host.play(END)
    host.post("again", lobby=1)
    assert host.submit("games/1/delete").status_code == 303
    assert "No game has been played" in host.get("night").text
    host.look()
    host.post("start")
    host.play(START_SET)
    assert "Game 2" in text_of(host.get("night").text)


def test_home_offers_a_device_its_own_tables_and_games_in_its_language(device):
    host = two_games(device())
    guest = device("ja").sit(host.code(), "Dai")
    assert re.search(r"Ben and Chie won Kuku21 · [A-Z][a-z]{2} \d+, 20\d\d", text_of(host.get("/").text))
    assert re.search(r"Ben、Chieの勝ち クク21 · 20\d\d年\d+月\d+日", text_of(guest.get("/").text))
    assert f"{host.base}/" in links(guest.get("/"))
    assert f"{host.base}/host/delete" in links(host.get("/history"))
    assert f"{host.base}/host/delete" not in links(guest.get("/history"))
    stranger = device()
    assert host.base not in stranger.get("/").text + stranger.get("/history").text


def test_the_owner_sees_every_table_a_page_at_a_time(device, own_app):
    maker, owner = device(at=own_app), device(at=own_app)
    made = [maker.make_table().base for _ in range(45)]
    owner.get(own_app.owner_path)
    assert [link for link in links(owner.get("/")) if link.startswith("/t/")] == [f"{made[-1]}/", f"{made[-2]}/"]
    listed = [link for page in (1, 2, 3) for link in links(owner.get("/history", page=page)) if "delete" in link]
    assert listed == [f"{base}/host/delete" for base in reversed(made)]
