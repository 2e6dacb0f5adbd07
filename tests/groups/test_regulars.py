"""A group remembers its people from night to night."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.tables.name_lists import names_in
from tests.support.device import text_of
from tests.support.league_tour import group_at, make_group, record_of, regulars, standings, start_night, upload
from tests.support.night_tour import END, START_SET, outs

NAMES = ["Aki", "Ben", "Chie"]


def play(host, *losers):
    host.look()
    host.post("start")
    host.play(START_SET, *map(outs, losers), END)


def stored(server, device):
    return server.store.table(device.base.rpartition("/")[2])


def faces(server, device):
    return {person.name: person.face for person in stored(server, device).people.values()}


def ticked(page):
    return [text_of(name) for name in re.findall(r'name="regular" value="\w+" checked>(.*?)</label>', page.text, re.S)]


@pytest.fixture
def club(device):
    """Aki keeps the group. Ben, on a phone of his own, was out once and Chie twice."""
    host = device()
    group = make_group(host, NAMES)
    ben = device().watch(host.code())
    ben.submit("seat", person="p2")
    play(host, 2, 3)
    return host, ben, group


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("みほ、ケン、たけし", ["みほ", "ケン", "たけし"]),
        (" Ann,Ben ， Cy;\r\n\r\nAnn\tDi、", ["Ann", "Ben", "Cy", "Di"]),
        ("1. Ann\n2) Ben\n・ちえ\n- Di", ["Ann", "Ben", "ちえ", "Di"]),
        ("山田　太郎、ジョン・スミス, 2B", ["山田　太郎", "ジョン・スミス", "2B"]),
    ],
)
def test_a_list_of_names_is_split(typed, names):
    assert names_in(typed) == names


def test_the_next_night_offers_last_times_people_seats_options_and_faces(server, device):
    host = device()
    group = make_group(host, ["Aki", "Ben", "Chie", "Dai"])
    host.post("plan", chips=20)
    play(host, 2)
    before = faces(server, host)
    assert len(set(before.values())) == 4
    start_night(host, group, ["Dai", "Chie", "Aki"], names="Emi、chie")
    after = faces(server, host)
    assert list(after) == ["Dai", "Chie", "Aki", "Emi"] and after.pop("Emi") not in before.values()
    assert after.items() <= before.items()
    assert 'data-me="p3"' in host.look()
    host.post("start")
    assert set(host.chips().values()) == {20}
    assert ticked(host.get(f"{group}/night")) == ["Dai", "Chie", "Aki", "Emi"]


def test_a_returning_phone_is_seated_even_if_it_was_not_expected(device, club):
    host, ben, group = club
    for expected, seat in ((NAMES, "p2"), (["Aki", "Chie"], "p3")):
        start_night(host, group, expected)
        assert ben.get(f"/j/{host.code()}").headers["Location"] == f"{host.base}/"
        assert f'data-me="{seat}"' in ben.get(f"{host.base}/").text
    assert list(regulars(host, group)) == NAMES
    assert device().get(f"/j/{host.code()}").headers["Location"] == f"{host.base}/seat"


def test_two_tables_at_once_share_one_league(club):
    host, ben, group = club
    start_night(host, group, ["Aki", "Chie"])
    start_night(ben, group, ["Ben"], names="Dai")
    play(ben, 2)
    play(host, 1)
    assert [row.split()[1:4] for row in standings(host.get(f"{group}/"))] == [
        ["Aki", "2", "1"],
        ["Ben", "2", "1"],
        ["Chie", "2", "1"],
        ["Dai", "1", "0"],
    ]
    assert ticked(ben.get(f"{group}/night")) == ["Ben", "Dai"]


def test_a_one_off_table_becomes_a_group_with_its_games_or_joins_one(device):
    host = device().start_game(NAMES)
    host.play(START_SET, outs(2), END)
    assert "Give the group a name" in host.submit("host/group", title=" ").text
    assert len({host.submit("host/group", title="Family").headers["Location"] for _ in range(2)}) == 1
    group = group_at(host)
    host.start_game(["ａｋｉ", "Dai"]).play(START_SET, outs(2), END)
    assert host.submit("host/group", group=group.rpartition("/")[2]).status_code == 303
    assert standings(host.get(f"{group}/"))[0] == "1 Aki 2 2 100% 1.0 −2"
    assert host.get("/").text.count("Start a night") == 1


def test_a_table_mends_its_own_newcomer_but_cannot_rename_or_remove_a_regular(club):
    host, ben, group = club
    start_night(host, group, NAMES)
    ben.base = ben.get(f"/j/{host.code()}").headers["Location"].rstrip("/")
    ben.look()
    for path, fields in [
        ("people", {"name": "Dia, Oops"}),
        ("people/p4", {"name": "Dai"}),
        ("people/p5", {"remove": 1}),
        ("people/p1", {"name": "Silly", "same": "yes"}),
        ("people/p3", {"remove": 1}),
    ]:
        assert ben.post(path, **fields).status_code == 200
    assert list(regulars(host, group)) == [*NAMES, "Dai"]
    play(host, 2)
    assert standings(host.get(f"{group}/"))[0].startswith("1 Aki 2 2")


def test_a_rename_reaches_the_league_and_the_table(club):
    host, _, group = club
    edit = f"{group}/people/{regulars(host, group)['Ben']}/edit"
    assert "Chie is already in the group" in text_of(host.submit(edit, name="chie").text)
    assert host.submit(edit, name="\u3164").status_code == 422
    assert host.submit(edit, name="べん").status_code == 303
    assert standings(host.get(f"{group}/"))[1].startswith("2 べん")
    assert "べん" in host.chips()


def test_a_merge_brings_games_and_phones_together_unless_they_met(device, club):
    host, _, group = club
    start_night(host, group, ["Aki"])
    benji = device().sit(host.code(), "Benji")
    play(host, 1)
    ids = regulars(host, group)
    merge = f"{group}/people/{ids['Benji']}/merge"
    assert "same game as Aki" in text_of(host.submit(merge, into=ids["Aki"]).text)
    assert "Benji" in regulars(host, group)
    assert [host.submit(merge, into=ids["Ben"]).status_code for _ in range(2)] == [303, 303]
    assert list(regulars(host, group)) == NAMES
    assert "1 Ben 2 1 50% 1.5 −3" in standings(host.get(f"{group}/"))
    start_night(host, group, ["Chie", "Ben"])
    benji.get(f"/j/{host.code()}")
    assert 'data-me="p2"' in benji.get(f"{host.base}/").text


def test_someone_removed_is_gone_with_their_phone_and_the_others_keep_their_ranks(club):
    host, ben, group = club
    person = f"{group}/people/{regulars(host, group)['Ben']}"
    assert [host.submit(f"{person}/remove").status_code for _ in range(2)] == [303, 303]
    host.post("again")
    assert standings(host.get(f"{group}/")) == ["1 Aki 1 1 100% 1.0 −1", "2 Chie 1 0 0% 3.0 −3"]
    assert all("Ben" not in host.get(f"{group}/{path}").text for path in ("", "games", "night", "results.csv"))
    assert host.get(person).status_code == ben.get(f"{group}/").status_code == 404


def test_a_deleted_group_leaves_its_tables_playing(club):
    host, _, group = club
    assert host.submit(f"{group}/delete").status_code == 303
    assert host.get(f"{group}/").status_code == 404
    assert "Keep us as a group" in host.get("night").text
    host.post("again")
    host.play(START_SET, outs(1), END)
    host.submit("host/group", title="Again")
    assert standings(host.get(f"{group_at(host)}/"))[0].split()[2] == "2"


def test_each_form_that_makes_a_table_makes_one_however_often_it_is_sent(own_app, device):
    host = device(at=own_app)
    group = make_group(host, NAMES)
    sends = [
        lambda: host.submit("/tables", id="a", game="kuku21", name="Aki"),
        lambda: host.submit("/groups/new", id="g", title="Two", game="kuku21"),
        lambda: host.submit(f"{group}/night", id="n", game="kuku21", names="Dai"),
        lambda: upload(host, record_of(NAMES, ["Ben"]), group, id="a"),
    ]
    with ThreadPoolExecutor(3) as pool:
        for send in sends:
            assert len({sent.result().headers["Location"] for sent in [pool.submit(send) for _ in range(3)]}) == 1
    assert own_app.store.table_count() == 5 and len(own_app.store.column("SELECT id FROM groups")) == 2
    host.submit("/tables", id="b", game="shy_bear", name="Aki")
    assert own_app.store.table_count() == 6


def test_two_phones_that_start_a_night_together_make_one_table_unless_they_insist(club):
    host, ben, group = club
    start_night(ben, group, NAMES)
    form = {"game": "kuku21", "regular": list(regulars(host, group).values())}
    asked = host.submit(f"{group}/night", rival="", **form)
    assert asked.status_code == 422 and f'href="{ben.base}/"' in asked.text
    known = re.search(r'name="rival" value="(\w+)"', asked.text)[1]
    assert host.submit(f"{group}/night", rival=known, **form).status_code == 303


def test_a_regular_with_a_comma_in_their_name_is_added_as_one_person(server, club):
    host, _, group = club
    host.submit(f"{group}/people/{regulars(host, group)['Chie']}/edit", name="Lee, Jr.")
    start_night(host, group, ["Aki", "Ben"])
    form = re.search(r'<form id="absent".*?</form>', host.get("sheet/people").text, re.DOTALL)[0]
    host.post("people", **dict(re.findall(r'name="(\w+)"(?: value="([^"]*)")?', form)))
    assert list(faces(server, host)) == list(regulars(host, group)) == ["Aki", "Ben", "Lee, Jr."]
