"""A page, or a game's last move, asks no more of SQLite when there is more in the database."""

import re
from contextlib import closing

import pytest

from companion.editions.server.cookies import DEVICE_COOKIE
from companion.storage import stored_regulars
from tests.support import cafe
from tests.support.device import Device, text_of
from tests.support.in_process import InProcess
from tests.support.league_tour import standings, start_night

GROUP = f"/g/{cafe.GROUP.id}"


@pytest.fixture(scope="module")
def cafes(tmp_path_factory):
    folders = [tmp_path_factory.mktemp(name) for name in "ab"]
    with closing(InProcess(folders[0])) as small, closing(InProcess(folders[1])) as large:
        cafe.fill(small.store, games=150, people=110, sets=1)
        cafe.fill(large.store, games=900, people=660, sets=1)
        yield small, large


def phone_of(app, person=0):
    phone = Device(app.url, transport=app.transport)
    phone.become({DEVICE_COOKIE: cafe.cookie_of(person)}, None)
    return phone


def keenest(app):
    return " ".join(standings(phone_of(app).get(f"{GROUP}/", period="all", by="plays"))[0].split()[1:3])


def steps(app, work, *arguments):
    """Of SQLite's virtual machine. With one thread there is one reader."""
    taken = []
    with app.store.reading() as reader, app.store.connection() as writer:
        pass
    for connection in (reader, writer):
        connection.set_progress_handler(lambda: taken.append(1), 1)
    assert work(*arguments).status_code == 200
    for connection in (reader, writer):
        connection.set_progress_handler(None, 1)
    return len(taken)


LEAGUES = [f"{GROUP}/?period={period}&at={cafe.LAST_DAY:.0f}" for period in ("night", "year", "all")]


@pytest.mark.parametrize("path", ["/", "/history", *LEAGUES, f"{GROUP}/people", f"{GROUP}/games", f"{GROUP}/night"])
def test_a_page_costs_what_it_shows(cafes, path, monkeypatch):
    monkeypatch.setattr(stored_regulars, "ALL_OFFERED", 100)
    monkeypatch.setattr(stored_regulars, "LATEST_PLACINGS", 30)
    counts = []
    for app in cafes:
        (owner := phone_of(app)).get(app.owner_path)
        owner.get(path)  # The first look after a change ranks everyone.
        counts.append(steps(app, owner.http.get, path))
    assert counts[1] < 1.2 * counts[0]


def test_a_new_phones_home_page_reads_nobody_elses_tables(cafes):
    small, large = (steps(app, phone_of(app, 9999).get, "/") for app in cafes)
    assert small == large


def test_counting_a_game_reads_no_other_and_shows_at_once(cafes):
    counts = []
    for app in cafes:
        rival = min({cafe.name_of(0), cafe.name_of(2)} - {keenest(app)})
        host = start_night(phone_of(app), GROUP, [], names=f"{rival}, {keenest(app)}")
        assert host.post("start").status_code == 200
        host.play({"do": "start_set"}, {"do": "outs", "who": ["p2"]})
        before = standings(host.get(f"{GROUP}/", period="all", by="plays"))
        counts.append(steps(app, host.log, {"do": "end"}))
        assert standings(host.get(f"{GROUP}/", period="all", by="plays")) != before
    assert counts[1] < 1.2 * counts[0]


def test_people_come_a_page_at_a_time_and_can_be_found_by_name(cafes):
    keeper = phone_of(cafes[0])

    def listed(page):
        return [text_of(name) for name in re.findall(r'"entry" href="[^"]*/people/\w+">(.*?)</a>', page.text)]

    pages = [listed(keeper.get(f"{GROUP}/people", page=page)) for page in (1, 2, 3)]
    assert [name for page in pages for name in page] == [cafe.name_of(person) for person in range(110)]
    assert listed(keeper.get(f"{GROUP}/people", name=" ｇｕｅｓｔ 9")) == [f"Guest {n}" for n in range(90, 100, 2)]
    assert "Nobody has that" in keeper.get(f"{GROUP}/people", name="%").text
    assert 'href="?page=2&amp;name=Guest"' in keeper.get(f"{GROUP}/people", name="Guest").text
    added = keeper.submit(f"{GROUP}/people", names="Zoe")
    assert listed(keeper.http.get(added.headers["Location"]))[-1] == "Zoe"


def test_a_new_name_reaches_standings_that_were_ranked_before(cafes):
    keeper = phone_of(cafes[0])
    was = cafes[0].store.groups.roster(cafe.GROUP.id).named(keenest(cafes[0]))
    keeper.submit(f"{GROUP}/people/{was.id}/edit", name="Aki Sato")
    assert keenest(cafes[0]) == "Aki Sato"


def test_a_large_group_offers_who_played_lately_and_takes_the_rest_by_name(cafes):
    keeper, store = phone_of(cafes[1]), cafes[1].store
    page = text_of(keeper.get(f"{GROUP}/night").text)
    absent = next(name for name in map(cafe.name_of, range(100, 660)) if name not in page)
    assert "type their name" in page and page.count("Guest") < 100
    assert absent in text_of(start_night(keeper, GROUP, [], names=absent).look())
    assert store.groups.regulars(cafe.GROUP.id).count() == 660
