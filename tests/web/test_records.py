import json
import sqlite3
import tempfile
import unicodedata
from contextlib import closing

import pytest

from tests.support.device import Device, text_of
from tests.support.league_tour import upload
from tests.support.ledger_tour import outs

START = {"do": "start_set"}
KUKU21 = {"format": 1, "game": "kuku21", "players": ["がく", "Ben"], "moves": [START, {"do": "outs", "who": ["がく"]}]}
SHY_BEAR = {"format": 1, "game": "shy_bear", "players": ["がく", "Ben"], "moves": []}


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
    record = KUKU21 | {"id": "0" * 20}
    host, text = device(), json.dumps(record, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    upload(host, record)
    clean = export(host).content
    for data in (*map(text.encode, ("utf-8-sig", "utf-16", "utf-32")), unicodedata.normalize("NFD", text).encode()):
        assert upload(host, data).status_code == 303
        assert export(host).content == clean


def test_a_broken_record_says_where_and_imports_nothing(own_app):
    host = Device(own_app.url, transport=own_app.transport)
    half_a_character = {"do": "adjust", "from": "Ben", "to": None, "chips": 1, "note": "\ud800"}
    for record, message in [
        (b'{"format": 1,\n"game" "kuku21"}', "Line 2: this is not valid JSON."),
        (b"", "The file is empty."),
        (b"[" * 100_000, "nested more than 50 deep"),
        ('{"players": ["O’Brien"]}'.encode("cp1252"), "save it as UTF-8"),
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


def test_an_upload_with_nowhere_to_wait_gets_a_clear_message(device, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    refused = upload(device(), json.dumps(KUKU21).encode() + b" " * 600_000)
    assert refused.status_code == 507 and "could not store the file" in refused.text


def test_imports_are_rate_limited(own_app):
    host = Device(own_app.url, transport=own_app.transport)
    assert 429 in (upload(host, b"").status_code for _ in range(130))


def test_a_record_gives_its_date_duration_and_result_and_an_import_keeps_the_date(device):
    host = device()
    finished = KUKU21 | {"moves": [*KUKU21["moves"], {"do": "end"}], "result": [{"player": "がく", "won": True}]}
    upload(host, finished | {"date": "2024-05-01T19:30:00+09:00", "duration": 1800})
    saved = export(host).json()
    assert (saved["format"], saved["date"], saved["duration"]) == (1, "2024-05-01T10:30:00Z", 1800)
    assert saved["result"] == [
        {"player": "Ben", "rank": 1, "won": True, "score": 14, "gain": -1},
        {"player": "がく", "rank": 2, "won": False, "score": 13, "gain": -2},
    ]
    assert "2024-05-01" in host.get("night").text and "Not counted" in host.get("night").text


@pytest.mark.parametrize("date", ["2024-05-01", "2024/5/1 9:30", "２０２４年５月１日", "2024-05-01t12:00:00.5z"])
def test_a_date_may_be_spelt_as_people_do(device, date):
    upload(host := device(), KUKU21 | {"date": date})
    assert export(host).json()["date"][:10] in ("2024-04-30", "2024-05-01")


def test_junk_in_the_extra_keys_is_skipped(device):
    host, finished = device(), KUKU21 | {"moves": [*KUKU21["moves"], {"do": "end"}]}
    dates = ["01/02/2024", "2024-13-01", "0001-01-01", "9999-12-31", "2024-01-01T25:00", "\ud800", "1" * 5000]
    for junk in (None, True, -1, 1e308, 10**400, float("nan"), [], {"a": 1}, *dates):
        assert upload(host, finished | dict.fromkeys(("id", "date", "duration", "result"), junk)).status_code == 303
        assert export(host).json().keys() & {"date", "duration", "result"} == {"result"}


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_importing_a_csv_or_a_backup_says_what_it_is(server, device, lang):
    host, reader = device(lang), device()
    upload(host, KUKU21 | {"moves": [*KUKU21["moves"], {"do": "end"}]})
    for path in ("games/1/ledger.csv", "results.csv"):
        text = host.get(path).content.decode("utf-8-sig")
        for data in (text.encode("utf-8-sig"), text.encode("cp932"), text.replace(",", "\t").encode("utf-16")):
            assert "This is a CSV file" in upload(reader, data).text
    assert "This is a backup" in upload(reader, (server.data / "kumakuku.db").read_bytes()).text
    assert "not valid JSON" in upload(reader, b'"format": 1, "game": "kuku21", "players": []}').text
