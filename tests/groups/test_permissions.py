"""The permissions table in docs/groups.md, on every route of a group."""

import re

import pytest

from tests.support.league_tour import make_group, record_of, regulars, start_night, upload
from tests.support.night_tour import END, START_SET, outs

# Every other route is the keeper's, so that a new one is closed until it is listed here.
FOR_REGULARS = {
    *(("GET", path) for path in ("/", "/games", "/results.csv", "/people", "/people/<regular_id>", "/night")),
    ("POST", "/night"),
}


@pytest.fixture
def club(own_app, device):
    host = device(at=own_app)
    group = make_group(host, ["Aki", "Ben"], "Secret society")
    host.post("start")
    host.play(START_SET, outs(2), END)
    host.submit(f"{group}/people", names="Chie")
    return host, group


def answers(own_app, host, group, visitor):
    """By method and route. The posts are complete, so only a guard can stop them."""
    ids = regulars(host, group)
    values = {"regular_id": ids["Ben"], "held_at": host.base.rpartition("/")[2], "int:number": "1"}
    form = {"name": "New", "names": "New", "title": "New", "into": ids["Chie"], "counted": "no", "game": "kuku21"}
    routes = [
        (method, rule.rule.removeprefix("/g/<group_id>"))
        for rule in own_app.app.url_map.iter_rules()
        for method in sorted(rule.methods & {"GET", "POST"})
        if "group_id" in rule.arguments
    ]
    assert len(routes) >= 17
    found = {}
    for method, route in sorted(routes, key=lambda each: (each[0], each[1] == "/delete")):
        path = group + re.sub("<(.*?)>", lambda name: values[name[1]], route)
        found[method, route] = visitor.get(path) if method == "GET" else visitor.submit(path, **form)
    return found


def test_strangers_watchers_and_other_groups_keepers_see_nothing(own_app, device, club):
    host, group = club
    stranger, watcher, rival = device(at=own_app), device(at=own_app).watch(host.code()), device(at=own_app)
    make_group(rival, ["Aki", "Ben"])
    for visitor in (stranger, watcher, rival):
        assert {answer.status_code for answer in answers(own_app, host, group, visitor).values()} == {404}
        assert upload(visitor, record_of(["Aki", "Ben"], ["Aki"]), group).status_code == 404
        assert "Secret society" not in visitor.get("/").text
    for path in ("", "night", "sheet/menu", "sheet/records", "sheet/people", "seat"):
        assert not re.search("Secret society|Chie|/g/", watcher.get(path).text), path


def test_a_guest_looks_and_starts_a_night_but_changes_nothing_even_as_its_host(own_app, device, club):
    host, group = club
    guest = start_night(device(at=own_app).sit(host.code(), "Dai"), group, ["Dai"])
    statuses = {route: answer.status_code for route, answer in answers(own_app, host, group, guest).items()}
    assert {route for route, status in statuses.items() if status in (200, 303)} == FOR_REGULARS
    assert {status for route, status in statuses.items() if route not in FOR_REGULARS} == {403}
    assert upload(guest, record_of(["Aki", "Ben"], ["Aki"]), group).status_code == 403
    assert guest.make_table().submit("host/group", group=group.rpartition("/")[2]).status_code == 403
    assert guest.submit(host.path("host/games/1/count"), counted="no").status_code == 403


@pytest.mark.parametrize("who", ["keeper", "owner"])
def test_the_keeper_and_the_owner_may_do_everything(own_app, device, club, who):
    host, group = club
    visitor = host if who == "keeper" else device(at=own_app)
    if who == "owner":
        visitor.get(own_app.owner_path)
    assert "Secret society" in visitor.get("/").text
    statuses = {route: answer.status_code for route, answer in answers(own_app, host, group, visitor).items()}
    assert {route for route, status in statuses.items() if status in (403, 404)} == set()


def test_a_keeper_cannot_reach_another_groups_people_or_games(own_app, device, club):
    host, group = club
    own = make_group(rival := device(at=own_app), ["Dai", "Emi"])
    ben, dai = regulars(host, group)["Ben"], regulars(rival, own)["Dai"]
    assert rival.get(f"{own}/people/{ben}").status_code == 404
    assert rival.submit(f"{own}/people/{dai}/merge", into=ben).status_code == 404
    assert rival.submit(f"{own}/games/{host.base.rpartition('/')[2]}/1/count", counted="no").status_code == 404


def test_a_device_removed_from_its_only_table_loses_the_group(own_app, device, club):
    host, group = club
    pest = device(at=own_app).sit(host.code(), "Pest")
    assert pest.get(f"{group}/").status_code == 200
    host.post("host/remove", device=re.search(r'name="device" value="(\w+)"', host.get("host").text)[1])
    assert pest.get(f"{group}/").status_code == 404
