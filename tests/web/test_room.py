"""A stranger cannot fill a server: budgets, room that is kept, a full disk, and clearing away what was never used."""

import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from companion.editions.server import room
from companion.play.costs import Cost
from companion.play.sweeping import sweep
from companion.tables import limits
from companion.web.guards.rates import network_of
from tests.support.device import Device, text_of
from tests.support.in_process import InProcess
from tests.support.league_tour import DAY, make_group, record_of, upload
from tests.support.night_tour import END, START_SET, outs
from tests.support.server import Server


@pytest.fixture
def wait(monkeypatch):
    def days_pass(days):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + days * DAY)

    return days_pass


@pytest.fixture
def at(own_app):
    """A new device at an address."""
    return lambda address="192.0.2.1": Device(own_app.url, transport=own_app.transport_from(address))


def makes(phone, times=1):
    return [phone.submit("/tables", game="kuku21").status_code for _ in range(times)]


def having_played(phone):
    phone.start_game(["Aki", "Ben"]).play(START_SET)
    return phone


def owner_of(app, phone):
    phone.get(app.owner_path)
    return phone


def sweep_after(app, days):
    sweep(app.app.extensions["site"].tables, time.time() + days * DAY)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("2001:db8:0:1::1", "2001:DB8:0:1:ffff::2", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("fe80::1%eth0", "fe80::2", True),
    ],
)
def test_what_counts_as_one_address(one, other, is_same):
    assert (network_of(one) == network_of(other)) == is_same


def test_an_address_has_a_days_budget_which_spares_players_and_the_owner(own_app, at, wait):
    own_app.edition.room.everyones.most = room.A_DAY._replace(tables=3)
    player = having_played(at("2001:db8::1"))
    assert [makes(at(f"2001:db8::{n}")) for n in (2, 3, 4)] == [[303], [303], [429]]
    assert "Try again tomorrow" in text_of(at("2001:db8::5").submit("/tables", game="kuku21").text)
    assert makes(player) + makes(owner_of(own_app, at("2001:db8::6"))) + makes(at("2001:db8:1::1")) == [303] * 3
    player.play(outs(1))
    wait(1)
    assert makes(at("2001:db8::7")) == [303]


def test_logging_a_move_buys_an_address_only_one_more_budget(own_app, at):
    own_app.edition.room.everyones.most = own_app.edition.room.players.most = room.A_DAY._replace(tables=2)
    players = [having_played(at()) for _ in range(2)]
    assert [makes(each, 2) for each in players] == [[303, 303], [429, 429]]


@pytest.mark.parametrize("short_of", ["groups", "people", "imported"])
def test_groups_people_and_imports_are_budgeted_too(own_app, at, short_of):
    own_app.edition.room.everyones.most = room.A_DAY._replace(**{short_of: 0})
    if short_of == "imported":
        refused = upload(at(), record_of(["Aki", "Ben"], ["Ben"]))
    else:
        refused = at().submit("/groups/new", title="Club", name="Aki", game="kuku21")
    assert (refused.status_code, own_app.store.table_count(), own_app.store.groups.count()) == (429, 0, 0)


def test_the_last_of_the_room_is_for_those_known_a_week_and_the_owner(own_app, at, wait, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 10)
    regular = having_played(at())
    wait(8)
    newcomer = having_played(at())
    assert makes(at(), 7) == [303] * 6 + [507]
    assert makes(newcomer) + makes(regular) + makes(owner_of(own_app, at())) == [507, 303, 303]


def test_a_filling_disk_refuses_imports_then_new_tables_and_games_still_finish(own_app, at, monkeypatch):
    playing, owner = having_played(at()), owner_of(own_app, at())
    disk = shutil.disk_usage(own_app.data)._replace(total=10**10)

    def with_free(megabytes):
        monkeypatch.setattr(shutil, "disk_usage", lambda _: disk._replace(free=megabytes * 10**6))
        return [upload(at(), record_of(["Aki", "Ben"], ["Ben"])).status_code, *makes(at()), *makes(owner)]

    assert [with_free(n) for n in (500, 300, 100, 10)] == [[303] * 3, [507, 303, 303], [507, 507, 303], [507] * 3]
    playing.play(outs(1), END)


def test_a_budget_is_spent_whole_or_not_at_all():
    budgets = room.Budgets(Cost(tables=2, groups=1))
    costs = [Cost(1, 1), Cost(1, 1), Cost(1, 0), Cost(1, 0)]
    assert [budgets.spend("here", cost) for cost in costs] == [True, False, True, False]


def test_only_what_was_never_played_goes_and_only_after_a_week(own_app, at):
    empty, started, played, undone = at().make_table(), at().start_game(["Aki", "Ben"]), having_played(at()), at()
    having_played(undone).post("log", undo="1")
    imported = upload(importer := at(), record_of(["Aki", "Ben"], ["Ben"])).headers["Location"]
    unused, used = make_group(idle := at(), ["Aki", "Ben"]), make_group(busy := at(), ["Aki", "Ben"])
    busy.post("start")
    busy.play(START_SET)
    pages = [(empty, ""), (started, ""), (idle, f"{unused}/")]
    pages += [(played, ""), (undone, ""), (importer, imported), (busy, f"{used}/")]

    def after(days):
        sweep_after(own_app, days)
        return [phone.get(path).status_code for phone, path in pages]

    assert after(6.9) == [200] * 7
    assert after(7.1) == after(4000) == [404] * 3 + [200] * 4


def test_a_table_that_was_opened_lately_or_is_being_watched_stays(own_app, at, wait):
    visited, watched, _ = (at().make_table() for _ in range(3))
    wait(5)
    visited.look()
    wait(5)
    with watched.stream() as views:
        next(views)
        sweep_after(own_app, 0)
    assert own_app.store.table_count() == 2


def test_an_upgrade_gives_unused_tables_their_week(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "release-2.db", tmp_path / "data" / "kumakuku.db")
    with closing(InProcess(tmp_path)) as app:
        with app.store.transaction() as db:
            db.execute("DELETE FROM entries")
        count = app.store.table_count()
        sweep_after(app, 6.9)
        assert app.store.table_count() == count > 0
        sweep_after(app, 7.1)
        assert app.store.table_count() == 0


def test_a_running_server_sweeps_by_itself(own_app, at, wait, tmp_path, monkeypatch):
    wait(-8)
    empty, played = at().make_table(), having_played(at())
    own_app.stop()
    monkeypatch.undo()
    with Server(tmp_path) as server:
        owner = owner_of(server, Device(server.url))
        deadline = time.monotonic() + 20
        while owner.get(f"{empty.base}/results.csv").status_code != 404:
            assert time.monotonic() < deadline
        assert owner.get(f"{played.base}/").status_code == 200
    own_app.start()
