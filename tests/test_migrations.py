"""Bringing the first release's database up to date, whatever state it is in."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.games.interface import Result
from companion.storage.store import Store
from companion.tables.info import Plan

RELEASE_1 = Path(__file__).parent / "fixtures" / "release-1.db"
# Opens the database, and dies without warning as the statement that holds these words begins.
KILLED_AT = """
import os, pathlib, sqlite3, sys
from companion.storage.store import Store
connect = sqlite3.connect
def watched(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(lambda sql: sys.argv[2] in sql and os._exit(9))
    return connection
sqlite3.connect = watched
Store(pathlib.Path(sys.argv[1]))
"""


def release_1(folder, *changes):
    folder.mkdir(exist_ok=True)
    shutil.copyfile(RELEASE_1, folder / "kumakuku.db")
    with closing(sqlite3.connect(folder / "kumakuku.db")) as db, db:
        for sql in changes:
            db.execute(sql)
    return folder


def migrated(folder):
    """All that it holds, except when each step was applied."""
    with closing(Store(folder)) as store, store.connection() as db:
        return [line for line in db.iterdump() if "_sqlite_migrations" not in line]


def games_in(folder):
    with closing(Store(folder)) as store:
        (table,) = store.tables()
        return table.games


def test_every_table_game_entry_and_win_is_kept_and_results_are_filled_in(tmp_path):
    def contents():
        with closing(sqlite3.connect(tmp_path / "kumakuku.db")) as db:
            (info,) = (json.loads(row[0]) for row in db.execute("SELECT info FROM tables"))
            return info, db.execute("SELECT * FROM entries").fetchall(), db.execute("SELECT * FROM members").fetchall()

    release_1(tmp_path)
    info, *rows = contents()
    won, drawn, unfinished = games_in(tmp_path)
    info_now, *rows_now = contents()
    assert rows_now == rows
    assert all(now.items() >= was.items() for was, now in zip(info["games"], info_now["games"], strict=True))
    assert [(result.player, result.rank, result.won) for result in won.results][:: len(won.results) - 1] == [
        ("p3", 1, True),
        ("p4", None, False),
    ]
    assert won.started < won.ended < drawn.started
    assert {(result.rank, result.won) for result in drawn.results} == {(2, False)}
    assert (unfinished.results, unfinished.ended) == ((), None)


def test_a_game_that_no_longer_replays_gets_the_results_that_it_was_played_to(tmp_path):
    frozen = (
        "UPDATE entries SET revision = 0, outcomes = json_set(outcomes, '$[0].summary.gone', 1) WHERE moves != '[]'"
    )
    assert games_in(release_1(tmp_path / "frozen", frozen)) == games_in(release_1(tmp_path / "sound"))


@pytest.mark.parametrize("damage", ["moves = '[{'", "moves = CAST(x'5bff5d' AS TEXT)", "kind = 'undo', times = 99"])
def test_a_game_with_a_damaged_log_keeps_its_winner(tmp_path, damage):
    won = games_in(release_1(tmp_path, f"UPDATE entries SET {damage} WHERE game = 1 AND version = 2"))[0]
    assert won.results == (Result("p3", 1, won=True), *(Result(other, None) for other in ("p1", "p2", "p4")))


def test_an_old_table_takes_its_place_among_new_ones_by_its_last_game(tmp_path):
    with closing(Store(release_1(tmp_path))) as store:
        (old,) = store.tables()
        for name, later in (("after", 1e-3), ("before", -1e-3)):
            store.save(
                replace(
                    old, id=name, code=name, games=(), plan=Plan("kuku21", {}), created=old.games[-1].started + later
                )
            )
        assert [info.id for info in store.latest_tables(next(iter(old.devices)), 2)] == ["after", old.id]
        assert len(store.latest_tables(None, 9)) == 3 and store.latest_tables("a stranger", 9) == []


def test_a_damaged_table_is_left_as_it_was(tmp_path):
    with closing(Store(release_1(tmp_path, "UPDATE tables SET info = '[' || info"))) as store:
        assert store.tables() == [] and store.column("SELECT info FROM tables")[0].startswith('[{"id"')


def test_a_game_stopped_before_its_first_set_loses_the_wins_that_everyone_was_given(tmp_path):
    stopped = games_in(
        release_1(
            tmp_path,
            "DELETE FROM entries WHERE game = 1 AND version > 1",
            """UPDATE entries SET moves = '[{"do": "end"}]' WHERE game = 1""",
            """UPDATE tables SET info = json_set(info, '$.games[0].winners', json('["p1", "p2", "p3", "p4"]'))""",
        )
    )[0]
    assert (stopped.winners, stopped.results) == ((), ())


@pytest.mark.parametrize(
    "statement", ["'add_results'", "CREATE TABLE plays", "'create_groups'", "tables_by_time ON tables"]
)
def test_a_migration_killed_halfway_loses_nothing(tmp_path, statement):
    killed = release_1(tmp_path / "killed")
    assert subprocess.run([sys.executable, "-c", KILLED_AT, killed, statement], check=False).returncode == 9
    assert migrated(killed) == migrated(release_1(tmp_path / "spared"))
