"""A database from each release must open, whole, in every later one. The fixtures are never rewritten."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.in_process import InProcess
from tests.support.league_tour import regulars, standings, start_night, upload
from tests.web.test_shy_bear_notebook import ruled_out

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(params=["release-1", "release-2", "release-2-amended"])
def released(request, tmp_path):
    """A folder with a copy of the database, and what its host's phone held and saw."""
    (tmp_path / "data").mkdir()
    shutil.copyfile(FIXTURES / f"{request.param}.db", tmp_path / "data" / "kumakuku.db")
    return tmp_path, json.loads((FIXTURES / f"{request.param}.json").read_text(encoding="utf-8"))


def returning_host(device, server, seen):
    host = device(at=server)
    host.become(seen["cookies"], seen["table"])
    assert host.get(f"/j/{seen['code']}").headers["Location"] == f"{seen['table']}/"
    for number, record in enumerate(seen["records"], 1):
        now = host.get(f"games/{number}/record.json").json()
        assert now["options"].items() >= record["options"].items()
        # A correction with this note was how a recount was once stored.
        moves = [move | {"recount": True} if move.get("note") == "数え直し" else move for move in record["moves"]]
        # Those who tie were once in seat order. These names' order is their code points'.
        if "result" in record:
            record["result"].sort(key=lambda each: (each["rank"] or 99, each["player"]))
        assert now.items() >= (record | {"options": now["options"], "moves": moves}).items()
    return host


def test_seats_games_and_the_undo_history_are_all_there(released, device):
    folder, seen = released
    with closing(InProcess(folder)) as server:
        host = returning_host(device, server, seen)
        assert host.chips() == seen["chips"] and 'data-me="p1"' in host.look()
        assert "/recount" in host.get("sheet/fix").text, "it keeps its real chips"
        assert [host.post("log", **{key: "1"}).status_code for key in ("redo", "undo", "undo")] == [200] * 3


def test_its_games_can_still_be_told_as_played_if_the_rules_are_corrected(released, device):
    folder, seen = released
    with closing(sqlite3.connect(folder / "data" / "kumakuku.db")) as db, db:
        db.execute(
            "UPDATE entries SET revision = 0, outcomes = json_set(outcomes, '$[0].summary.gone', 1) WHERE moves != '[]'"
        )
    with closing(InProcess(folder)) as server:
        host = returning_host(device, server, seen)
        for path in ("", "board", "games/1/", "games/2/"):
            assert "since been corrected" in host.get(path).text, path
        for path in ("games/1/ledger", "games/1/ledger.csv", "games/2/?move=3", "night", "help", "sheet/menu"):
            assert host.get(path).status_code == 200, path
        host.look()
        assert host.post("log", undo="1").status_code == 422
        assert host.post("again").status_code == 200 and host.version == "4.0"


@pytest.mark.parametrize("released", ["release-2", "release-2-amended"], indirect=True)
def test_a_group_keeps_its_people_league_and_phones_and_a_notebook_its_marks(released, device):
    folder, seen = released
    with closing(InProcess(folder)) as server:
        host, guest, group = returning_host(device, server, seen), device(at=server), seen["group"]
        assert regulars(host, group) == seen["regulars"]
        for game, rows in seen["league"].items():
            assert standings(host.get(f"{group}/", period="all", game=game)) == rows
        assert "no game counts twice" in upload(host, seen["records"][0], group).text

        guest.become(seen["guest"]["cookies"], seen["guest"]["table"])
        assert sorted(ruled_out(guest)) == seen["guest"]["ruled_out"]
        guest.get(f"/j/{start_night(host, group, ['あき', 'Benji']).code()}")
        assert 'data-me="p2"' in guest.get(f"{host.base}/").text
