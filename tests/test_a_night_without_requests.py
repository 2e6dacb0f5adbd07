"""A whole night through `companion.play`: real storage, and no Flask."""

from contextlib import closing

import pytest

from companion.games import GAMES
from companion.games.codec import parse_move
from companion.games.interface import Problem
from companion.groups.nights import ALL_TIME
from companion.play.all_tables import AllTables
from companion.play.command import Actor
from companion.play.hosting import DeleteTable
from companion.play.lobby import Again, SetUp, Start
from companion.play.moves import Play, Undo
from companion.play.new_tables import NewGroup, make_table
from companion.play.people import AddPeople
from companion.play.seats import Join, SitAs
from companion.play.submit import submit
from companion.storage.store import Store
from companion.tables.refusals import Forbidden, Missing, Outdated, Stale

AKI, BEN = Actor("aki's phone"), Actor("ben's phone")


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        yield opened


def tap(game, **move):
    return Play([parse_move(GAMES[game], move)])


def new_club(store, tell_listeners=lambda table: None):
    info = make_table(store, AKI, NewGroup("kuku21", "Aki", "Club", "Ben, Chie"))
    return AllTables(store, tell_listeners).table(info.id)


def test_a_night_of_both_games_reaches_the_listeners_and_the_league(store):
    told = []
    table = new_club(store, lambda table: told.append(store.table(table.info.id) == table.info))
    night = [
        (BEN, Join(table.info.code)),
        (BEN, SitAs("p2")),
        (BEN, Start()),
        (AKI, tap("kuku21", do="start_set")),
        (BEN, tap("kuku21", do="outs", who=["p1"])),
        (AKI, Undo()),
        (AKI, tap("kuku21", do="outs", who=["p3"])),
        (AKI, tap("kuku21", do="end")),
        (BEN, Again(to_lobby=True)),
        (BEN, SetUp("shy_bear", first="p3")),
        (AKI, Start()),
        (AKI, tap("shy_bear", do="guess", by="p3", card="acorn", right=True)),
    ]
    for actor, command in night:
        assert submit(table, actor._replace(saw=table.seen), command), command
    assert told == [True] * len(night), "each change is told once, after it is stored"
    names = {regular.id: regular.name for regular in store.groups.roster(table.info.group).present}
    wins = {
        game: {names[each.regular]: each.wins for each in store.league.tallies(table.info.group, game, ALL_TIME)}
        for game in GAMES
    }
    assert wins == {"kuku21": {"Aki": 1, "Ben": 1, "Chie": 0}, "shy_bear": {"Aki": 0, "Ben": 0, "Chie": 1}}


def test_permission_is_the_layers_own(store):
    table = new_club(store)
    for earlier, command, refusal in (
        (Join(table.info.code), Start(), Missing),
        (SitAs("p2"), Start(), Forbidden),
        (Start(), DeleteTable(), Forbidden),
    ):
        with pytest.raises(refusal):
            submit(table, BEN, command)
        submit(table, BEN, earlier)


def test_a_repeat_is_known_after_a_restart_in_the_lobby_as_in_the_log(store):
    table = new_club(store)
    sent = [(AKI._replace(post="a"), AddPeople("Dai")), (AKI._replace(post="b"), Start())]
    sent.append((AKI._replace(post="c"), tap("kuku21", do="start_set")))
    assert all(submit(table, *each) for each in sent)
    reopened = AllTables(store).table(table.info.id)
    assert [submit(reopened, *each) for each in sent] == [None] * 3


def test_a_stale_or_refused_command_changes_nothing(store):
    table = new_club(store)
    in_lobby = AKI._replace(saw=table.seen)
    submit(table, AKI, AddPeople("Dai"))
    with pytest.raises(Outdated):
        submit(table, in_lobby, Start())
    submit(table, AKI, Start())
    before_the_set = AKI._replace(saw=table.seen)
    submit(table, AKI, tap("kuku21", do="start_set"))
    with pytest.raises(Stale):
        submit(table, before_the_set, tap("kuku21", do="end"))
    with pytest.raises(Problem):
        submit(table, AKI, tap("kuku21", do="start_set"))
    assert store.entry_count(table.info.id, 1) == table.log.version == 1
