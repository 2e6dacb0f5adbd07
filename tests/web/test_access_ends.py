"""Access ends when it should: an old code, a removed regular, a seat that is taken, and a keeper's link."""

import re
import sqlite3
import time
from contextlib import closing

import pytest

from tests.support.device import text_of
from tests.support.league_tour import make_group, regulars, start_night
from tests.support.night_tour import END, START_SET, outs
from tests.web.test_shy_bear_notebook import mark, with_notebook


@pytest.fixture
def wait(monkeypatch):
    def hours_pass(hours):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + hours * 3600)

    return hours_pass


def test_a_quiet_tables_code_admits_nobody_new_and_waking_it_gives_another(server, device, wait):
    aki = device().start_game(["Aki", "Ben"])
    ben, owner, code = device().sit(aki.code(), "Ben"), device(), aki.code()
    owner.get(server.owner_path)
    wait(11)
    aki.play(START_SET)
    wait(11)
    assert aki.code() == code, "a move keeps it awake"
    wait(2)
    for _ in ("asleep", "awake"):
        refused = device().get(f"/j/{code}")
        assert refused.status_code == 404 and "Ask the table’s host" in text_of(refused.text)
        assert [each.get(f"/j/{code}").status_code for each in (ben, owner)] == [303, 303]
        ben.look()
    assert aki.code() != code
    assert device().get(f"/j/{aki.code()}").status_code == 303


def test_a_tap_on_a_page_left_open_wakes_the_table_too(device, wait):
    aki = device().start_game(["Aki", "Ben"])
    code = aki.code()
    wait(13)
    assert code not in aki.log(START_SET).text
    assert device().get(f"/j/{code}").status_code == 404


@pytest.fixture
def club(own_app, device):
    """Ben has sat at Aki's table, and has started a night of his own at which he took no seat."""
    aki = device(at=own_app)
    group = make_group(aki, ["Aki", "Ben", "Chie"])
    ben = device(at=own_app).sit(aki.code(), "Ben")
    start_night(ben, group, ["Aki", "Chie"]).post("start")
    ben.play(START_SET, outs(2), END)
    return aki, ben, group


def reach(phone, group, tables):
    pages = [f"{group}/{page}" for page in ("", "results.csv", "night")] + [f"{table}/" for table in tables]
    posts = ("seat", "host/games/1/count", "games/1/delete", "host/delete")
    answers = [*map(phone.get, pages), *(phone.submit(f"{t}/{path}", name="New") for t in tables for path in posts)]
    assert not any(place in phone.get("/").text for place in (group, *tables))
    return {answer.status_code for answer in answers}


def test_a_removed_regulars_phone_is_a_stranger_to_the_group_and_all_its_tables(club):
    aki, ben, group = club
    codes = aki.code(), ben.code()
    with ben.stream() as views:
        next(views)
        aki.submit(f"{group}/people/{regulars(aki, group)['Ben']}/remove")
        assert list(views) == []
    assert reach(ben, group, (aki.base, ben.base)) == {404}
    assert [ben.get(f"/j/{code}").status_code for code in codes] == [404, 404]
    assert aki.get(f"{ben.base}/host").status_code == 200, "the keeper hosts what he did"


def test_removal_reaches_a_phone_that_is_left_only_as_a_host(club):
    aki, ben, group = club
    aki.submit("host/delete")
    aki.submit(f"{group}/people/{regulars(aki, group)['Ben']}/remove")
    assert reach(ben, group, [ben.base]) == {404}


def test_a_keeper_who_leaves_the_league_still_keeps_it(club):
    aki, _, group = club
    aki.submit(f"{group}/people/{regulars(aki, group)['Aki']}/remove")
    assert aki.get(f"{group}/settings").status_code == aki.get("host").status_code == 200


def test_an_upgrade_shuts_out_those_who_were_removed_before_it(own_app, club):
    aki, ben, group = club
    own_app.stop()
    with closing(sqlite3.connect(own_app.store.path)) as db, db:
        db.execute("UPDATE regulars SET name = '', gone = 1 WHERE name = 'Ben'")
        db.execute("DELETE FROM _sqlite_migrations WHERE name = 'shut_out_removed_regulars'")
    own_app.start()
    assert reach(ben, group, (aki.base, ben.base)) == {404}
    assert aki.get(f"{ben.base}/host").status_code == 200


def invitation(keeper, group):
    return keeper.submit(f"{group}/keepers").headers["Location"]


@pytest.mark.parametrize("inviter", ["keeper", "owner"])
def test_a_keepers_link_makes_one_more_device_a_keeper(own_app, device, club, inviter):
    aki, ben, group = club
    if inviter == "owner":
        (aki := device(at=own_app)).get(own_app.owner_path)
    link, new = invitation(aki, group), device(at=own_app)
    assert aki.get(f"{link}/qr.svg").status_code == new.get(link).status_code == 200
    assert new.get(f"{group}/").status_code == 404, "opening the link is not accepting it"
    assert [each.submit(link).status_code for each in (aki, new, new, ben)] == [303, 303, 303, 404]
    assert [each.get(f"{group}/settings").status_code for each in (aki, new, ben)] == [200, 200, 403]
    unused = invitation(new, group)
    aki.submit(f"{group}/keepers/drop")
    assert new.get(f"{group}/").status_code == new.submit(link).status_code == new.submit(unused).status_code == 404


def test_a_keepers_link_runs_out(club, wait):
    aki, ben, group = club
    link = invitation(aki, group)
    wait(0.3)
    assert ben.submit(link).status_code == 404


def test_taking_a_connected_phones_seat_asks_first_and_its_taker_cannot_hush_it_up(device):
    aki = device().start_game(["Aki", "Ben", "Chie"])
    taker = device().watch(aki.code())
    taker.submit("seat", person="p3")
    assert "Chie has joined by phone" in text_of(aki.look()), "nobody had that seat"
    with aki.stream() as views:
        next(views)
        asked = taker.submit("seat", person="p1")
        assert asked.status_code == 422 and 'data-me="p3"' in taker.look()
        fields = dict(re.findall(r'name="(sure|person)" value="(\w+)"', asked.text.partition("</form>")[0]))
        assert taker.submit("seat", **fields).status_code == 303
    taker.submit("seat", person="p2")
    taker.play(START_SET)
    assert "Another phone has taken Aki’s seat" in text_of(aki.look())
    aki.play(outs(2))
    assert "Another phone" not in text_of(aki.look())


def opens_notebook(phone):
    return "can still be" in phone.get("notebook").text


def test_a_notebook_stays_on_its_phone_until_another_agrees_to_move_it(device):
    ana, ben = with_notebook(device)
    mark(ana, "honey")
    taker = device().sit(ana.code(), "Ana")
    assert [opens_notebook(each) for each in (ana, taker)] == [True, False]
    assert taker.post("notebook/grant", person="p1 1", before="p1").status_code == 403
    for person, before in (("", "p1"), ("p1", "")):
        taker.post("notebook/grant", person=person, before=before)
    assert [opens_notebook(each) for each in (ana, taker)] == [True, False]
    assert "Another phone has taken Ana’s seat" in text_of(ben.look())

    assert 'value="p1 1"' in ben.get("notebook").text
    ben.post("notebook/grant", person="p1 1", before="p1")
    assert [opens_notebook(each) for each in (ana, taker)] == [False, True]
    assert "Ana’s notebook now opens on another phone" in text_of(ana.look())


def test_a_regulars_second_phone_is_not_seated_behind_the_tables_back(device):
    aki = device()
    group = make_group(aki, ["Aki", "Ben"])
    first, second = (device().sit(aki.code(), "Ben") for _ in range(2))
    code = start_night(aki, group, ["Aki", "Ben"]).code()
    led_to = [each.get(f"/j/{code}").headers["Location"] for each in (first, second)]
    assert led_to == [f"{aki.base}/", f"{aki.base}/seat"]
