import random
import re
import sqlite3
from contextlib import closing

from companion.storage.stored_info import from_json
from tests.support.device import text_of
from tests.support.league_tour import standings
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
    assert night.text.index('id="games"') < night.text.index('<details id="standings-')
    assert "Ben 2 wins Chie 1 win" in text_of(night.text)
    assert standings(night)[:3] == ["1 Ben 1 1 100% 1.0 −1", "1 Chie 1 1 100% 1.0 −1", "3 Aki 1 0 0% 3.0 −2"]
    assert standings(night)[3:] == ["1 Ben 1 1 100% 1.0", "2 Aki 1 0 0% 2.0", "2 Chie 1 0 0% 2.0"]
    assert f"{host.base}/games/1/" in links(night)
    assert f"{host.base}/games/2/" not in links(night) + links(host.get("/"))
    assert "Honey" not in night.text
    host.post("log", undo=1)
    assert len(standings(host.get("night"))) == 3
    host.post("log", redo=1)
    host.post("again")
    assert f"{host.base}/#sheet=review?game=2" in links(host.get("night"))
    host.play(END)
    assert f"{host.base}/games/2/" in links(host.get("night"))


def test_only_the_host_deletes_a_game_and_is_asked_first(device, server):
    host = two_games(device())
    guest = device().sit(host.code(), "Dai")
    assert [link for link in links(host.get("night")) if "delete" in link] == [
        host.path(f"games/{number}/delete") for number in (2, 1)
    ]
    assert "delete" not in guest.get("night").text
    assert guest.submit("games/1/delete").status_code == 403
    assert "cannot be undone" in host.get("games/1/delete").text
    assert host.get("games/1/").status_code == 200

    assert [host.submit("games/1/delete").status_code for _ in range(2)] == [303, 303]
    assert host.get("games/1/").status_code == host.get("games/1/delete").status_code == 404
    assert "Ben won Game 1 · Shy Bear" in text_of(host.get("night").text)
    with closing(sqlite3.connect(server.data / "kumakuku.db")) as db:
        kept = db.execute("SELECT DISTINCT game FROM entries WHERE table_id = ?", (host.base.rpartition("/")[2],))
        assert kept.fetchall() == [(2,)]


def test_a_table_plays_on_after_its_only_game_is_deleted(device):
    host = device().start_game(NAMES)
    host.play(END)
    assert host.submit("games/1/delete").status_code == 303
    assert "No game has been played" in host.get("night").text
    host.look()
    host.post("start")
    host.play(START_SET)
    assert "Game 1" in text_of(host.get("night").text)


def test_home_offers_a_device_its_own_tables_and_games_in_its_language(device):
    host = two_games(device())
    guest = device("ja").sit(host.code(), "Dai")
    assert re.search(r"Ben and Chie won Kuku21 20\d\d", text_of(host.get("/").text))
    assert re.search(r"Ben、Chieの勝ち クク21 20\d\d", text_of(guest.get("/").text))
    assert f"{host.base}/" in links(guest.get("/"))
    assert f"{host.base}/host/delete?history=1" in links(host.get("/history"))
    assert "delete" not in guest.get("/history").text
    stranger = device()
    assert host.base not in stranger.get("/").text + stranger.get("/history").text


def test_the_owner_sees_every_table_a_page_at_a_time(device, own_app):
    maker, owner = device(at=own_app), device(at=own_app)
    made = [maker.make_table().base for _ in range(45)]
    owner.get(own_app.owner_path)
    assert [link for link in links(owner.get("/")) if link.startswith("/t/")] == [f"{made[-1]}/", f"{made[-2]}/"]
    listed = [link for page in (1, 2, 3) for link in links(owner.get("/history", page=page)) if "delete" in link]
    assert listed == [f"{base}/host/delete?history={n // 20 + 1}" for n, base in enumerate(reversed(made))]


def test_deleting_a_table_says_whose_it_is_and_leads_back_to_where_the_reader_was(device):
    host = two_games(device())
    assert re.search(r"its 2 games .* Aki, Ben, Chie 20\d\d-\d\d-\d\d", text_of(host.get("host/delete").text))
    host.post("people", name="Dai")
    assert "Aki and 3 others" in text_of(host.get("host/delete").text)
    assert links(host.get("host/delete")).count(f"{host.base}/") == 2
    assert links(host.get("host/delete", history=2)).count("/history?page=2") == 2
    assert host.submit("host/delete?history=2").headers["Location"] == "/history?page=2"


def test_home_says_whom_the_box_is_for_and_preselects_the_game_just_learnt(device):
    page = device().get("/", game="shy_bear").text
    assert "5 to 12" in page and re.findall(r'value="(\w+)" checked', page) == ["shy_bear"]


def with_damage(app, table_id, document):
    with app.store.transaction() as db:
        db.execute("UPDATE tables SET info = CAST(? AS TEXT) WHERE id = ?", (document, table_id))


def test_no_damaged_byte_in_a_tables_info_breaks_the_lists_or_its_delete_page(own_app, device):
    host = two_games(device(at=own_app))
    table_id = host.base.rpartition("/")[2]
    sound = own_app.store.column("SELECT info FROM tables")[0].encode()
    damaged = [sound[:at] + bytes([byte]) + sound[at + 1 :] for at in range(len(sound)) for byte in b"9e\xff"]
    # Those that are still read as a table are the dangerous ones.
    readable = [document for document in damaged if from_json(table_id, document)]
    for document in random.Random(1).sample(readable, 40) + random.Random(1).sample(damaged, 10):
        with_damage(own_app, table_id, document)
        assert {host.get(path).status_code for path in ("/", "/history")} == {200}, document


def test_a_damaged_table_is_named_left_alone_and_can_be_deleted_by_its_host(own_app, device):
    host, stranger = two_games(device(at=own_app)), device(at=own_app)
    code, guest = host.code(), device(at=own_app).sit(host.code(), "Dai")
    with_damage(own_app, host.base.rpartition("/")[2], b'{"id": \xff')
    own_app.restart()
    assert "/history" in links(host.get("/"))
    assert f"Table {code} cannot be opened" in text_of(host.get("/history").text)
    assert "is damaged" in host.get("").text and "is damaged" in stranger.get(f"/j/{code}").text
    assert guest.submit("host/delete").status_code == 403
    assert stranger.submit(host.path("host/delete")).status_code == 404
    assert "cannot be undone" in host.get("host/delete").text
    assert host.submit("host/delete").status_code == 303
    assert own_app.store.column("SELECT id FROM tables UNION SELECT table_id FROM entries") == []
