import json
import sqlite3
import unicodedata
from contextlib import closing

from tests.support.device import Device, text_of
from tests.support.ledger_tour import outs

START = {"do": "start_set"}
KUKU21 = {"format": 1, "game": "kuku21", "players": ["がく", "Ben"], "moves": [START, {"do": "outs", "who": ["がく"]}]}
SHY_BEAR = {"format": 1, "game": "shy_bear", "players": ["がく", "Ben"], "moves": []}


def upload(device, record):
    data = record if isinstance(record, bytes) else json.dumps(record).encode()
    answer = device.submit("/import", files={"record": ("game.json", data)})
    if answer.status_code == 303:
        device.base = "/".join(answer.headers["Location"].split("/")[:3])
    return answer


def export(device):
    return device.get("games/1/record.json")


def test_a_game_with_a_past_goes_round_exactly(device):
    host = device().start_game(["Aki", "Ben", "Chie"], chips="9")
    host.post("people", name="Dan")
    host.play({"do": "leave", "who": "p2"}, {"do": "join", "name": "p4", "after": "p1", "chips": 5})
    host.play({"do": "join", "name": "p2", "after": "p3"}, START, outs(3))
    host.post("log", undo=host.version)
    host.play({"do": "ask", "by": "p4"}, {"do": "refuse", "by": "p3", "card": 6})
    host.play({"do": "owl", "by": "p3", "force": True}, outs(1))
    assert host.post("people/p2", name="べん").status_code == 200
    saved = export(host)
    assert saved.headers["Content-Disposition"].startswith("attachment")
    assert saved.json()["players"] == ["Aki", "べん", "Chie"]
    assert saved.json()["moves"][2:4] == [{"do": "join", "name": "べん", "after": "Chie"}, START]
    assert [move.get("force") for move in saved.json()["moves"][4:]] == [None, None, True, None]
    guest = device()
    assert upload(guest, saved.content).status_code == 303
    assert export(guest).content == saved.content
    assert guest.chips() == host.chips()


def test_the_importer_hosts_carries_on_and_can_undo_each_move(device):
    host = device()
    assert upload(host, KUKU21).headers["Location"] == f"{host.base}/seat"
    assert host.get("host").status_code == 200
    other = device().sit(host.code(), "Ben")
    other.play(outs(1))
    assert host.post("people", name="Chie").status_code == 200
    for expected in (13, 14, 15):
        other.post("log", undo=other.version)
        assert host.chips() == {"がく": expected, "Ben": max(expected, 14)}


def test_a_finished_game_opens_at_its_story(device):
    host = device()
    answer = upload(host, KUKU21 | {"moves": [*KUKU21["moves"], {"do": "end"}]})
    assert answer.headers["Location"] == f"{host.base}/games/1/"
    assert "がく" in host.get(answer.headers["Location"]).text


def test_a_memory_game_is_exported_only_once_its_log_is_open(device):
    host = device().start_game(["Aki", "Ben"], "shy_bear")
    assert export(host).status_code == 403
    assert device().get(f"{host.base}/games/1/record.json").status_code == 404
    upload(host, SHY_BEAR)
    assert export(host).json()["game"] == "shy_bear"


def test_files_from_ordinary_editors_give_the_same_table(device):
    host, text = device(), json.dumps(KUKU21, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    upload(host, KUKU21)
    clean = export(host).content
    for data in (*map(text.encode, ("utf-8-sig", "utf-16", "cp932")), unicodedata.normalize("NFD", text).encode()):
        assert upload(host, data).status_code == 303
        assert export(host).content == clean


def test_a_broken_record_says_where_and_imports_nothing(own_app):
    host = Device(own_app.url, transport=own_app.transport)
    half_a_character = {"do": "adjust", "from": "Ben", "to": None, "chips": 1, "note": "\ud800"}
    for record, message in [
        (b'{"format": 1,\n"game" "kuku21"}', "Line 2: this is not valid JSON."),
        (b"", "The file is empty."),
        (b"[" * 100_000, "nested more than 50 deep"),
        (b" " * 10_000_001, "up to 10 MB"),
        (KUKU21 | {"format": 2}, "newer format (2)"),
        (KUKU21 | {"moves": [START, {"do": "stay", "by": "がく"}]}, "Move 2: It is Ben’s turn"),
        (KUKU21 | {"moves": [START, {"do": "stay", "by": "\ud800"}]}, "Move 2: Nobody in this game"),
        (KUKU21 | {"moves": [half_a_character]}, "Move 1: “note”"),
    ]:
        answer = upload(host, record)
        assert answer.status_code == 422
        assert message in text_of(answer.text)
        assert "Nothing was imported." in answer.text
    assert "Choose a file first." in host.submit("/import").text
    assert "up to 10 MB" in upload(host, b" " * 10_200_000).text
    with closing(sqlite3.connect(own_app.data / "kumakuku.db")) as db:
        assert db.execute("SELECT (SELECT count(*) FROM tables), (SELECT count(*) FROM entries)").fetchone() == (0, 0)


def test_imports_are_rate_limited(own_app):
    host = Device(own_app.url, transport=own_app.transport)
    assert 429 in (upload(host, b"").status_code for _ in range(130))
