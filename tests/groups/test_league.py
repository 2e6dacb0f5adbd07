"""What the league's pages say, with figures worked out on paper."""

import csv
import io
import time
from datetime import datetime

import pytest

from tests.support.device import text_of
from tests.support.league_tour import DAY, make_group, record_of, regulars, standings, upload
from tests.support.night_tour import END, START_SET, outs

NAMES = ["Aki", "Ben", "Chie"]


def at(moment):
    return datetime.fromisoformat(moment).timestamp()


def plays(host, group, **asked):
    return {row.split()[1]: int(row.split()[2]) for row in standings(host.get(f"{group}/", **asked))}


@pytest.fixture
def club(device):
    host = device()
    return host, make_group(host, NAMES)


def test_ties_latecomers_and_leavers(club):
    host, group = club
    host.post("start")
    host.post("people", name="Dai")
    # Each pays 1. Ben pays 1, 2 and 3, and Chie takes the pot of 9 and leaves with 23. Dai comes with 14, and pays 1.
    host.play(
        START_SET, outs(2), outs(2), outs(2), outs(1, 2), {"do": "join", "name": "p4", "after": "p1", "chips": 14}
    )
    host.play({"do": "leave", "who": "p3"}, START_SET, END)
    expected = ["1 Dai 1 1 100% 1.0 −1", "2 Aki 1 1 100% 1.0 −2", "3 Ben 1 0 0% 3.0 −8", "4 Chie 1 0 0% – +8"]
    assert standings(host.get(f"{group}/")) == expected
    assert standings(host.get("night")) == [*expected[:3], "– Chie 1 0 0% – +8"]
    assert standings(host.get(f"{group}/", by="gain"))[0].startswith("1 Chie")
    assert [row[0] for row in standings(host.get(f"{group}/", by="rate"))] == ["1", "1", "3", "3"]
    assert "A latecomer is ranked" in host.get(f"{group}/").text


def test_a_game_stopped_before_its_first_set_gives_nobody_a_win(club):
    host, group = club
    host.post("start")
    host.play(END)
    assert plays(host, group) == {} and standings(host.get("night")) == []
    assert " won" not in text_of(host.get("/").text + host.get("night").text + host.get("/history").text)


def test_a_game_is_left_out_when_it_is_stopped_or_later_and_can_be_put_back(club):
    host, group = club
    host.post("start")
    host.play(START_SET, outs(2))
    assert host.log(END, uncounted=1).status_code == 200
    assert plays(host, group) == {} and "Not counted" in host.get(f"{group}/games").text
    for path in ("host/games/1/count", f"{group}/games/{host.base.rpartition('/')[2]}/1/count"):
        for counted, expected in (("yes", 3), ("yes", 3), ("no", 0)):
            assert host.submit(path, counted=counted).status_code == 303
            assert len(plays(host, group)) == len(standings(host.get("night"))) == expected


def test_a_night_runs_past_midnight_and_only_the_present_one_is_tonight(club):
    host, group = club
    for moment in ("2024-03-01T19:00Z", "2024-03-08T22:30Z", "2024-03-08T23:40Z", "2024-03-09T00:50Z"):
        upload(host, record_of(NAMES, ["Ben"], at(moment)), group)
    page = text_of(host.get(f"{group}/", period="night").text)
    assert "2024-03-08" in page and "Tonight" not in page
    assert plays(host, group, period="night")["Aki"] == 3
    assert plays(host, group, period="night", at=int(at("2024-03-01T19:00Z")))["Aki"] == 1
    assert plays(host, group, period="year") == {} and plays(host, group)["Aki"] == 4
    upload(host, record_of(NAMES, ["Ben"], time.time() - 60), group)
    assert "Tonight · Kuku21" in text_of(host.get(f"{group}/").text) and plays(host, group)["Aki"] == 1


@pytest.mark.parametrize(
    ("zone", "in_2023"), [("540:Asia/Tokyo", 1), ("540:Nowhere", 1), ("0:UTC", 2), ("-600:Pacific/Honolulu", 3)]
)
def test_the_year_turns_on_new_years_morning_where_the_reader_is(club, zone, in_2023):
    host, group = club
    for moment in ("2024-01-01T00:30+09:00", "2024-01-01T10:00+09:00", "2024-01-01T12:00Z", "2024-06-01T12:00Z"):
        upload(host, record_of(NAMES, ["Ben"], at(moment)), group)
    host.http.cookies["kumakuku_zone"] = zone
    counts = [plays(host, group, period="year", at=int(at(f"{year}-07-01")))["Aki"] for year in (2023, 2024)]
    assert counts == [in_2023, 4 - in_2023]


def test_any_address_gives_a_page(club):
    host, group = club
    upload(host, record_of(NAMES, ["Ben"]), group)
    for junk in ("", "-1", "9" * 400, "nan", "../x", "\0", "<b>"):
        host.http.cookies["kumakuku_zone"] = f"{junk}:{junk}".replace("\0", "")
        for path in ("", "games", f"people/{regulars(host, group)['Aki']}", "results.csv"):
            asked = dict.fromkeys(("at", "game", "by", "page"), junk)
            assert host.get(f"{group}/{path}", period="year", **asked).status_code == 200


def test_a_persons_form_records_and_rivals(club):
    host, group = club
    games = [(["Ben"] * 3, "Aki"), (["Chie"] * 3, "Aki"), (["Aki"] * 3, "Ben"), (["Ben"], None)]
    for number, (losers, winner) in enumerate(games):
        upload(host, record_of(NAMES, losers, at("2024-05-01T12:00Z") + number * DAY, winner), group)
    page = text_of(host.get(f"{group}/people/{regulars(host, group)['Aki']}").text)
    for expected in (
        "Kuku21: 3 wins in 4 games",
        "the newest last 1 1 3 1 Net chips, game by game +8",
        "23 Most chips at the end 2024-05-01",
        "2 Wins in a row 2024-05-02",
        "Ben 3 ahead, 1 behind",
        "Chie 2 ahead, 1 level, 1 behind",
    ):
        assert expected in page


def test_an_import_counts_only_if_asked_and_never_twice(club):
    host, group = club
    host.post("start")
    host.play(START_SET, outs(2), END)
    record = host.get("games/1/record.json").json()
    original = f"{group}/games/{host.base.rpartition('/')[2]}/1/count"
    # As it is, without its id, and as the first release wrote it.
    for dropped in ((), ("id",), ("id", "date", "duration", "result")):
        refused = upload(host, {key: value for key, value in record.items() if key not in dropped}, group)
        assert refused.status_code == 422 and "no game counts twice" in refused.text

    assert upload(host, record).status_code == 303
    assert host.submit("host/group", group=group.rpartition("/")[2]).status_code == 303
    assert "no game counts twice" in host.submit("host/games/1/count", counted="yes").text
    host.submit(original, counted="no")
    assert host.submit("host/games/1/count", counted="yes").status_code == 303
    assert "no game counts twice" in host.submit(original, counted="yes").text
    assert plays(host, group, period="all")["Aki"] == 1

    other = record_of(["Aki", "Dai", "Chie"], ["Dai"])
    assert [upload(host, other, group).status_code for _ in range(2)] == [303, 422]
    assert plays(host, group, period="all")["Aki"] == 2


def test_the_results_csv_is_safe_in_japanese_excel(device):
    host, names = device("ja"), ["=1+1", "髙橋😀", '"1-2"']
    group = make_group(host, names)
    upload(host, record_of(names, [names[1]], at("2024-05-01T15:30Z")), group)
    host.http.cookies["kumakuku_zone"] = "540:Asia/Tokyo"
    for path in (f"{group}/results.csv", "results.csv"):
        data = host.get(path).content
        assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\r\n") == data.count(b"\n") == 4
        heading, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
        assert heading[:5] == ["通し番号", "日時", "時間（分）", "ゲーム", "名前"]
        assert sorted(rows) == [
            ["1", "2024-05-02 00:30", "25", "クク21", *row, "1"]
            for row in (
                ['"1-2"', "1", "1", "14", "-1"],
                ["'=1+1", "1", "1", "14", "-1"],
                [names[1], "3", "0", "13", "-2"],
            )
        ]


def test_an_undated_import_counts_for_all_time_but_is_not_last_night(club):
    host, group = club
    upload(host, record_of(NAMES, ["Ben"], time.time() - 7 * DAY), group)
    for loser in ("Aki", "Dai"):
        upload(host, record_of(["Aki", "Dai"], [loser], duration=600), group)
    assert plays(host, group, period="all")["Aki"] == 3 and plays(host, group, period="night")["Aki"] == 1
    assert "Dai" not in plays(host, group, period="year")
    for page in ("?period=all", "games", f"people/{regulars(host, group)['Dai']}"):
        text = text_of(host.get(f"{group}/{page}").text)
        assert "No date" in text and "Tonight" not in text and "1970" not in text
    assert "1,,10,Kuku21,Dai" in host.get(f"{group}/results.csv").text
    assert "Aki, Ben, Chie Start a night" in text_of(host.get("/").text)


def test_a_crowd_of_winners_is_counted_and_not_listed(club):
    host, group = club
    upload(host, record_of([*NAMES, "Dai", "Emi"], ["Emi"]), group)
    for page in ("/", f"{group}/games"):
        assert "4 people shared the win" in text_of(host.get(page).text)
