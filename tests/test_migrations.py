"""Bringing the first release's database up to date, whatever state it is in."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.games.interface import Result
from companion.games.kuku21.recount import is_recount
from companion.records.record import Record
from companion.storage.store import Store
from companion.storage.stored_log import load_log
from companion.tables.info import Plan

RELEASE_1 = Path(__file__).parent / "fixtures" / "release-1.db"


def release_1(folder, *changes):
    folder.mkdir(exist_ok=True)
    shutil.copyfile(RELEASE_1, folder / "kumakuku.db")
    with closing(sqlite3.connect(folder / "kumakuku.db")) as db, db:
        for sql in changes:
            db.execute(sql)
    return folder


def games_in(folder):
    with closing(Store(folder)) as store:
        (table,) = store.tables()
        return table.games


def test_every_table_game_entry_and_win_is_kept_and_results_are_filled_in(tmp_path):
    def contents():
        with closing(sqlite3.connect(tmp_path / "kumakuku.db")) as db:
            (info,) = (json.loads(row[0]) for row in db.execute("SELECT info FROM tables"))
            members = db.execute("SELECT table_id, device FROM members").fetchall()
            return info, db.execute("SELECT * FROM entries").fetchall(), members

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
    assert won.results == (Result("p3", 1, won=True), *(Result(other, None) for other in ("p2", "p4", "p1")))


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


@pytest.mark.parametrize(("note", "marked"), [("Recount", 1), ("数え直し", 1), ("Recounted", 0)])
def test_a_recount_that_was_told_by_its_note_gets_its_mark_and_moves_the_same_chips(tmp_path, note, marked):
    def first_game(folder):
        with closing(Store(folder)) as store:
            (table,) = store.tables()
            return load_log(table.games[0], rows := [*store.entries(table.id, 1)], table.people), rows

    noted = [f"UPDATE entries SET {text} = replace({text}, '落ちていた', '{note}')" for text in ("moves", "outcomes")]
    damaged = f"""UPDATE entries SET moves = '[{{"note":"{note}' WHERE game = 3 AND version = 1"""
    log, rows = first_game(release_1(tmp_path / "noted", *noted, damaged))
    assert [step.move.note for step in log.steps if is_recount(step.move)] == [note] * marked
    assert sum('"recount":true' in row.outcomes for row in rows) == marked
    assert log.game.summary(log.state) == log.game.summary(first_game(release_1(tmp_path / "plain"))[0].state)


def test_an_exported_recount_that_is_told_by_its_note_replays_to_the_same_chips():
    record = json.loads(RELEASE_1.with_name("release-2-amended.json").read_bytes())["records"][0]
    assert "数え直し" in [move.get("note") for move in record["moves"]]
    *_, last = (opened := Record(json.dumps(record).encode())).steps()
    chips = {opened.names[player]: n for player, n in opened.game.summary(last.state)["chips"].items()}
    assert chips == {result["player"]: result["score"] for result in record["result"]}
