"""A result is the same wherever it is told, and counts once, in its place, for the right person."""

import csv
import io
import json
import re
import sqlite3
import time
from contextlib import closing
from itertools import pairwise
from types import SimpleNamespace

import pytest

from companion.groups.nights import ALL_TIME
from companion.play import moves
from companion.storage.soundness import is_sound
from companion.storage.store import Store
from companion.tables.names import name_order
from tests.groups.test_league import at, plays
from tests.groups.test_regulars import play
from tests.support.device import text_of
from tests.support.league_tour import DAY, group_at, make_group, record_of, regulars, standings, start_night, upload
from tests.support.night_tour import END, START_SET, outs
from tests.web.test_share import bg_stats

NAMES = ["Aki", "Ben", "Chie"]


@pytest.fixture
def club(device):
    host = device()
    return host, make_group(host, NAMES)


def rows(host, path):
    return list(csv.reader(io.StringIO(host.get(path).text)))[1:]


def part(page, opening, closing):
    return text_of(re.search(f"{opening}[^>]*>(.*?){closing}", page.text, re.DOTALL)[1])


def merge(host, group, double, into):
    ids = regulars(host, group)
    return host.submit(f"{group}/people/{ids[double]}/merge", into=ids[into])


@pytest.mark.parametrize(
    "names",
    [
        "Adam Æsa bob Émile Łukasz Øyvind ｐａｔ Zoe",
        "あき ｲｸ ヴィ がく かこ カナ きよ きょうこ ケイコ ケーコ けお ン 田中",
    ],
)
def test_names_are_ordered_as_in_a_dictionary(names):
    assert all(name_order(one) < name_order(other) for one, other in pairwise(names.split()))


def test_those_who_tie_are_all_told_and_in_one_order(club):
    host, group = club
    upload(host, record_of(["Zoe", "Émile", "Aki", "bob", "Adam"], ["Aki"]), group)

    def check(*tied):
        for told in (
            part(host.get(f"{group}/"), 'class="leaders', "</ol>"),
            " ".join(standings(host.get(f"{group}/"))),
            " ".join(standings(host.get("night"))),
            part(host.get(f"{group}/games"), 'class="placings"', "</ul>"),
            part(host.get(""), 'id="seats"', "</main>"),
            part(host.get("games/1/share"), 'id="message"', "</div>"),
            str(bg_stats(host)["players"]),
            str(rows(host, f"{group}/results.csv")),
            str(rows(host, "results.csv")),
            str(host.get("games/1/record.json").json()["result"]),
        ):
            assert tuple(re.findall("|".join(tied), told)[:4]) == tied, told

    check("Adam", "bob", "Émile", "Zoe")
    host.submit(f"{group}/people/{regulars(host, group)['Zoe']}/edit", name="Cy")
    host.post("people/p1", name="Cy")
    check("Adam", "bob", "Cy", "Émile")


def test_a_newcomer_can_lead_by_wins_per_game(club):
    host, group = club
    for day, (winner, loser) in enumerate([("Aki", "Ben"), ("Aki", "Ben"), ("Ben", "Aki"), ("Dai", "Aki")]):
        upload(host, record_of([winner, loser], [loser], 1e9 + day * DAY), group)
    assert "Aki 2 wins" in part(page := host.get(f"{group}/"), 'class="leaders', "</ol>")
    assert part(page, 'id="best-rate"', "</a>") == "Most wins per game: Dai (100%)"


def test_a_game_that_nobody_won_is_shared_as_that(device):
    host = device()
    guess = {"do": "guess", "by": "Aki", "card": "honey", "right": False}
    upload(host, {"format": 1, "game": "shy_bear", "players": NAMES, "moves": [guess]})
    host.look()
    host.play(END)
    page = host.get("games/1/share")
    assert 'data-won="No winner"' in page.text and "Shy Bear No winner ・ Aki" in text_of(page.text)


def test_a_game_goes_by_when_it_began_or_has_no_date(club):
    host, group = club
    upload(host, record_of(NAMES, ["Ben"], at("2025-12-31T23:50Z")), group)
    for path in ("games/1/share", "night", f"{group}/games", "games/1/", "results.csv"):
        assert "2025-12-31" in text_of(host.get(path).text) and "2026-01-01" not in host.get(path).text
    assert (bg_stats(host)["playDate"], bg_stats(host)["durationMin"]) == ("2025-12-31 23:50:00", 25)
    upload(host, record_of(NAMES, ["Aki"]), group)
    for path in ("games/1/share", "night", "games/1/", "games/1/delete", "host/delete"):
        assert "<time" not in host.get(path).text, path
    assert not bg_stats(host).keys() & {"playDate", "durationMin"}
    assert 'filename="kuku21-1.json"' in host.get("games/1/record.json").headers["Content-Disposition"]


def test_a_long_break_is_not_time_played_even_if_the_game_moves_to_another_table(club, monkeypatch):
    host, group = club

    def play_after(*timed):
        now = time.time()
        for wait, move in timed:
            now += wait * 60
            monkeypatch.setattr(moves, "time", SimpleNamespace(time=lambda now=now: now))
            host.play(move)

    host.post("start")
    play_after((1, START_SET), (9, outs(2)), (7 * 24 * 60, outs(2)), (5, outs(3)))
    unfinished = host.get("games/1/record.json").json()
    host.play(END)
    assert bg_stats(host)["durationMin"] == 15 and rows(host, f"{group}/results.csv")[0][2] == "15"
    assert round(host.get("games/1/record.json").json()["duration"] / 60) == 15
    upload(host, unfinished | {"date": "2024-05-01"})
    play_after((3, END))
    assert rows(host, "results.csv")[0][2] == "18"


@pytest.mark.parametrize("date", [{"date": "2024-05-01"}, {}])
def test_games_of_one_date_keep_their_order(club, date):
    host, group = club
    tables = []
    for loser in ("Ben", "Aki", "Chie"):
        upload(host, record_of(NAMES, [loser], **date), group)
        tables.append(host.base)
    before = rows(host, f"{group}/results.csv")
    for counted in ("no", "yes"):
        host.submit(f"{tables[1]}/host/games/1/count", counted=counted)
    assert part(host.get(f"{group}/people/{regulars(host, group)['Aki']}"), 'class="run"', "</ol>") == "1 3 1"
    assert rows(host, f"{group}/results.csv") == before and [row[4] for row in before[2::3]] == ["Ben", "Aki", "Chie"]


@pytest.mark.parametrize("first", [0, 1])
def test_a_game_that_is_finished_at_two_tables_counts_at_the_first(club, first):
    host, group = club
    host.post("start")
    host.play(START_SET, outs(2))
    tables = [host.base]
    upload(host, host.get("games/1/record.json").json(), group)
    tables.append(host.base)
    for host.base in (tables[first], tables[1 - first]):
        host.play(END)
    assert "no game counts twice" in host.look() and plays(host, group)["Aki"] == 1
    host.post("log", undo="1")
    host.submit(f"{tables[first]}/host/games/1/count", counted="no")
    host.post("log", redo="1")
    assert plays(host, group)["Aki"] == 1


def test_end_and_count_counts_an_imported_game(device):
    host, record = device(), record_of(NAMES, ["Ben"])
    upload(host, record | {"moves": record["moves"][:-1]})
    host.play(END)
    assert len(standings(host.get("night"))) == 3


def test_a_merged_name_goes_on_meaning_the_person(club):
    host, group = club

    def night_with(*names):
        upload(host, record_of(["Aki", *names], ["Aki"], 1e9 + len(rows(host, f"{group}/results.csv")) * DAY), group)
        return host.base

    tables = [night_with("Ken"), night_with("Kenji")]
    merge(host, group, "Kenji", "Ken")
    tables.append(night_with("ＫＥＮＪＩ"))
    assert plays(host, group) == {"Ken": 3, "Aki": 3} and list(regulars(host, group)) == [*NAMES, "Ken"]
    assert len({bg_stats(host)["players"][0]["sourcePlayerId"] for host.base in tables}) == 1
    start_night(host, group, ["Ken"])
    assert "Kenji is already at this table, as Ken" in text_of(host.post("people", name="Kenji").text)
    night_with("Kenji", "Ken")
    assert plays(host, group) == {"Ken": 4, "Aki": 4, "Kenji": 1}


def test_a_merge_loses_no_result(club):
    host, group = club
    host.post("start")
    host.play(START_SET, outs(1), outs(2))
    assert "not over" in merge(host, group, "Chie", "Ben").text
    host.log(END, uncounted=1)
    assert merge(host, group, "Chie", "Ben").status_code == 303
    assert "Ben won" in text_of(host.get(f"{group}/games").text)
    assert [row[4:7] for row in rows(host, f"{group}/results.csv")] == [
        ["Ben", "1", "1"],
        ["Aki", "2", "0"],
        ["Ben", "3", "0"],
    ]
    host.look()
    assert "are one person" in text_of(host.post("again").text)


def test_a_merge_in_the_lobby_leaves_one_seat_with_the_phone_in_it(device, club):
    host, group = club
    benji = device().sit(host.code(), "Benji")
    merge(host, group, "Benji", "Ben")
    assert 'data-me="p2"' in benji.look()
    play(host, 2)
    assert list(host.chips()) == ["Aki", "Chie", "Ben"]


def test_the_lobby_corrects_whoever_it_brought_into_the_group(club):
    host, group = club
    host.post("people/p2", name="Benji")
    host.post("people/p3", remove=1)
    assert list(regulars(host, group)) == ["Aki", "Benji"]
    start_night(host, group, ["Aki"], names="Dia, Oops")
    host.post("people/p2", name="Dai")
    host.post("people/p3", remove=1)
    assert list(regulars(host, group)) == ["Aki", "Benji", "Dai"]


@pytest.mark.parametrize("has_played", [False, True])
@pytest.mark.parametrize(("same", "winner"), [("yes", "Ben"), ("no", "Dai")])
def test_renaming_a_regulars_seat_asks_who_is_meant(club, same, winner, has_played):
    host, group = club
    start_night(host, group, ["Aki", "Ben"])
    if has_played:
        play(host, 2)
        host.post("again", lobby=1)
    assert "Is Dai the same person as Ben?" in text_of(host.post("people/p2", name="Dai").text)
    assert "Dai" not in host.look()
    for _ in range(2):
        host.post("people/p2", name="Dai", was="Ben", same=same, id="one tap")
    play(host, 1)
    wins = {row.split()[1]: row.split()[3] for row in standings(host.get(f"{group}/"))}
    assert wins == ({"Ben": "0"} if has_played else {}) | {"Aki": str(int(has_played)), winner: "1"}


def test_a_phone_that_corrects_a_regulars_name_is_not_that_regular_and_nobody_gets_two_seats(device, club):
    host, group = club
    start_night(host, group, NAMES)
    start_night(host, group, ["Aki"])
    device().sit(host.code(), "Ben").submit("seat", name="Bea")
    host.post("people/p1", name="Boss", same="yes")
    assert "Aki is already at this table, as Boss" in text_of(host.post("people", name="Aki").text)
    play(host, 1)
    assert list(plays(host, group)) == ["Bea", "Aki"]


def test_going_back_and_making_the_table_again_makes_one(own_app, device):
    host, store = device(at=own_app), own_app.store

    def make(path, form, **answers):
        host.base = host.submit(path, id=form, **{"game": "kuku21"} | answers).headers["Location"].rstrip("/")
        return store.table_count()

    assert [make("/tables", "a"), make("/tables", "a"), make("/tables", "a", game="shy_bear")] == [1, 1, 1]
    host.post("people", name="Aki, Ben")
    assert [make("/tables", "a", game="shy_bear"), make("/tables", "a"), make("/tables", "b")] == [1, 2, 3]
    assert [make("/groups/new", form, title=title, names="Aki, Ben") for form, title in ("cX", "cY", "dY")] == [4] * 3
    assert store.column("SELECT name FROM groups") == ["Y"]
    group = group_at(host)
    aki, ben = regulars(host, group).values()
    assert [make(f"{group}/night", "e", regular=aki, names=name) for name in ("Dia", "Dai")] == [5, 5]
    assert list(regulars(host, group)) == ["Aki", "Ben", "Dai"]
    assert make(f"{group}/night", "e", regular=ben, names="Emi") == 6
    play(host, 1)
    assert [make(f"{group}/night", "e", regular=ben, names="Emi") for _ in range(2)] == [7, 7]


def test_a_league_that_an_earlier_release_stored_comes_right(own_app, device, tmp_path):
    host = device(at=own_app)
    group = make_group(host, ["Aki", "Ken", "Kenji"])
    host.post("start")
    host.play(START_SET, outs(1), outs(2))
    host.log(END, uncounted=1)
    merge(host, group, "Kenji", "Ken")
    first = host.base.rpartition("/")[2]
    for day in (1, 2):
        upload(host, record_of(["Aki", "Dai"], ["Dai"], 1e9 + day * DAY), group)
    (old := tmp_path / "old").mkdir()
    with own_app.store.connection() as now, closing(sqlite3.connect(old / "kumakuku.db")) as db:
        now.backup(db)
        (info,) = (json.loads(row[0]) for row in db.execute("SELECT info FROM tables WHERE id = ?", [first]))
        info["games"][0] |= {"ended": info["games"][0]["ended"] + 7 * DAY + 600, "seconds": None}
        db.execute("UPDATE tables SET info = ? WHERE id = ?", [json.dumps(info), first])
        db.executescript(
            f"""UPDATE entries SET at = at + 599 + (version > 2) * {7 * DAY} WHERE at;
            UPDATE plays SET record_id = 'one game' WHERE imported;
            DELETE FROM placings WHERE won AND year IS NULL; UPDATE regulars SET name = '' WHERE gone;
            ALTER TABLE plays RENAME COLUMN seconds TO ended;
            DELETE FROM _sqlite_migrations WHERE name = 'tell_results_alike'"""
        )
    with closing(Store(old)) as store:
        played, copy, original = store.league.plays_in(info["group"], ALL_TIME)
        roster = store.groups.roster(info["group"])
        assert (original.counted, copy.counted, len(copy.placings)) == (True, False, 2)
        assert not store.table(copy.table_id).games[0].counted
        assert round(played.seconds / 60) == 10 and roster.meant_by("Kenji").name == "Ken" and is_sound(store)
        assert [roster.get(each.regular).name for each in played.placings if each.won] == ["Ken"]
