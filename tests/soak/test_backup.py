import errno
import os
import random
import shutil
import sqlite3
import tempfile
import threading
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.games.interface import Problem
from companion.play.all_tables import AllTables
from companion.play.command import Actor
from companion.play.new_tables import NewTable, make_table
from companion.storage.backups import checked_backup
from companion.storage.database import FILE_NAME
from companion.storage.store import Store
from tests.support.device import Device

FIXTURES = Path(__file__).parent.with_name("fixtures")
# What makes a backup like one from before they had a digest.
UNSEAL = "PRAGMA application_id = 0; PRAGMA user_version = 0"


def back_up(file, data, lang="C"):
    arguments = ["backup", str(file), "--data", str(data)]
    return CliRunner().invoke(main, arguments, env={"LC_ALL": lang}, catch_exceptions=False)


def restore(file, data):
    arguments = ["restore", str(file), "--data", str(data)]
    return CliRunner().invoke(main, arguments, env={"LC_ALL": "C"}, catch_exceptions=False)


def give(payer, payee):
    return {"do": "adjust", "from": payer, "to": payee, "chips": 1}


@pytest.fixture
def data(tmp_path):
    (folder := tmp_path / "data").mkdir()
    with closing(Store(folder)) as store:
        make_table(store, Actor("host"), NewTable("kuku21"))
    return folder


def tables_in(file):
    with closing(sqlite3.connect(file)) as db:
        return db.execute("SELECT count(*) FROM tables").fetchone()[0]


def test_a_backup_taken_in_mid_play_holds_every_answered_move(own_server, tmp_path):
    host, answers = Device(own_server.url).start_game(["Aki", "Ben"]), []
    stop, progress = threading.Event(), threading.Semaphore(0)

    def keep_playing():
        while not stop.is_set():
            answers.append(host.log(give("p1", "p2"), give("p2", "p1")).status_code)
            progress.release()

    (player := threading.Thread(target=keep_playing)).start()
    try:
        for number in range(8):
            assert progress.acquire(timeout=30)
            answered, folder = len(answers), tmp_path / f"copy{number}"
            folder.mkdir()
            assert back_up(folder / FILE_NAME, own_server.data).exit_code == 0
            assert [path.name for path in folder.iterdir()] == [FILE_NAME]
            with closing(Store(folder)) as store:
                log = AllTables(store, print).table(host.base.removeprefix("/t/")).log
            assert answered <= log.version == len(log.steps) / 2
            assert not log.frozen
    finally:
        stop.set()
        player.join()
    assert set(answers) == {200}


def test_a_restore_waits_for_the_server_to_stop_and_keeps_what_it_replaces(own_server, tmp_path):
    host = Device(own_server.url).start_game(["Aki", "Ben"])
    host.play(give("p1", "p2"))
    back_up(tmp_path / "night.db", own_server.data)
    host.play(give("p1", "p2"))
    assert restore(tmp_path / "night.db", own_server.data).exit_code == 1
    own_server.kill()
    assert "owner’s link" in restore(tmp_path / "night.db", own_server.data).stdout
    own_server.start()
    assert host.chips() == {"Aki": 14, "Ben": 16}
    own_server.stop()
    (replaced,) = own_server.data.glob(f"replaced-*/{FILE_NAME}")
    assert restore(replaced, own_server.data).exit_code == 0
    own_server.start()
    assert host.chips() == {"Aki": 13, "Ben": 17}


def test_a_released_database_takes_the_place_of_a_damaged_one(data):
    (data / FILE_NAME).write_bytes(b"not a database" * 100)
    released = FIXTURES / "release-1.db"
    before = released.read_bytes()
    assert restore(released, data).exit_code == 0
    assert released.read_bytes() == before
    with closing(Store(data)) as store:
        assert len(store.tables()) == store.table_count() == 1
        assert len(store.tables()[0].games) > 1


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        (lambda content: b"", "not a Kumakuku backup"),
        (lambda content: b'{"game": "kuku21"}', "not a Kumakuku backup"),
        (lambda content: content[:17], "is damaged"),
        (lambda content: content[:-5000], "is damaged"),
        (lambda content: content[:4096] + bytes(4096) + content[8192:], "is damaged"),
        ("DROP TABLE entries", "not a Kumakuku backup"),
        ("DROP TABLE owners", "is damaged"),
        ("DROP TABLE _sqlite_migrations", "is damaged"),
        ("UPDATE tables SET info = '[]'", "is damaged"),
        ("DROP TRIGGER totals_after_delete", "is damaged"),
        ("UPDATE _sqlite_migrations SET name = 'from_the_future' WHERE rowid = 1", "newer Kumakuku"),
    ],
)
def test_a_bad_or_newer_file_is_refused_and_changes_nothing(data, tmp_path, harm, why):
    back_up(file := tmp_path / "night.db", data)
    if callable(harm):
        file.write_bytes(harm(file.read_bytes()))
    else:
        with closing(sqlite3.connect(file)) as db:
            db.executescript(f"{harm}; {UNSEAL}")
    before = {path: path.read_bytes() for path in data.iterdir()}
    refused = restore(file, data)
    assert (refused.exit_code, why in refused.stderr) == (1, True), refused.stderr
    assert {path: path.read_bytes() for path in data.iterdir()} == before


def test_no_flipped_bit_of_a_backup_is_accepted(data, tmp_path):
    back_up(file := tmp_path / "night.db", data)
    content = file.read_bytes()
    assert checked_backup(content)
    # All of the header, where the digest is, and a sample of the rest.
    for bit in (*range(100 * 8), *random.Random(1).sample(range(len(content) * 8), 300)):
        flipped = bytearray(content)
        flipped[bit // 8] ^= 1 << bit % 8
        with pytest.raises(Problem, match="restore"):
            checked_backup(bytes(flipped))


def test_a_backup_that_was_copied_into_place_and_played_on_can_be_restored(data, tmp_path):
    (moved := tmp_path / "moved").mkdir()
    back_up(moved / FILE_NAME, data)
    with closing(Store(moved)) as store:
        make_table(store, Actor("host"), NewTable("shy_bear"))
    assert restore(moved / FILE_NAME, data).exit_code == 0
    assert tables_in(data / FILE_NAME) == 2


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE tables SET info = '[]' WHERE rowid = 2",
        "UPDATE entries SET moves = '[{' WHERE game = 1 AND version = 2",
        "UPDATE entries SET moves = replace(moves, 'p3', 'p9') WHERE game = 1",
        "UPDATE entries SET times = 99 WHERE kind = 'undo'",
        "UPDATE entries SET at = 1e300 WHERE rowid = 1",
        "UPDATE groups SET name = CAST(x'ff' AS TEXT)",
        "UPDATE groups SET name = CAST(name AS BLOB)",
        "UPDATE regulars SET id = 'other' WHERE rowid = 1",
        "UPDATE regulars SET face = 99",
        "UPDATE totals SET wins = wins + 1",
    ],
)
def test_damage_refuses_an_older_backup_but_does_not_cost_a_live_database_its_other_tables(data, tmp_path, harm):
    (live := tmp_path / "live").mkdir()
    shutil.copyfile(FIXTURES / "release-2-amended.db", live / FILE_NAME)
    with closing(sqlite3.connect(live / FILE_NAME)) as db:
        db.executescript(harm)
    assert "is damaged" in restore(live / FILE_NAME, data).stderr
    assert back_up(tmp_path / "night.db", live).exit_code == 0
    assert restore(tmp_path / "night.db", data).exit_code == 0
    assert tables_in(data / FILE_NAME) == tables_in(live / FILE_NAME) > 1


@pytest.mark.parametrize("released", sorted(FIXTURES.glob("*.db")), ids=lambda path: path.stem)
def test_a_sound_older_backup_is_accepted(data, released):
    assert restore(released, data).exit_code == 0


def test_a_backup_is_not_called_damaged_when_there_is_nowhere_to_try_it(data, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert "full or cannot be written" in restore(FIXTURES / "release-1.db", data).stderr


def test_a_database_that_another_program_holds_is_not_replaced(data, monkeypatch):
    monkeypatch.setattr("companion.storage.database.WAIT_SECONDS", 0)
    with closing(sqlite3.connect(data / FILE_NAME, isolation_level=None)) as other:
        other.executescript("BEGIN; DELETE FROM owners")
        assert "Another program" in restore(FIXTURES / "release-2.db", data).stderr
    assert tables_in(data / FILE_NAME) == 1


def test_an_existing_file_is_never_overwritten(data, tmp_path):
    (file := tmp_path / "night.db").write_text("precious")
    refused = back_up(file, data, lang="ja_JP.UTF-8")
    assert (refused.exit_code, file.read_text()) == (1, "precious")
    assert "上書きしていません" in refused.stderr


def test_failures_are_plain_and_leave_nothing(data, tmp_path):
    assert "Cannot write" in back_up(tmp_path / "missing" / "night.db", data).stderr
    assert "There is no database" in back_up(tmp_path / "night.db", tmp_path / "missing").stderr
    (data / FILE_NAME).write_bytes(b"not a database" * 100)
    assert "is damaged" in back_up(tmp_path / "night.db", data).stderr
    assert list(tmp_path.iterdir()) == [data]


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


def test_a_disk_that_fills_up_leaves_no_half_written_file(data, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    assert back_up(tmp_path / "night.db", data).exit_code == 1
    assert list(tmp_path.iterdir()) == [data]


def test_a_memory_stick_without_links_and_with_an_odd_name_takes_a_backup(data, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "hardlink_to", failing(errno.EPERM))
    (stick := tmp_path / "控え 100% #1").mkdir()
    assert back_up(stick / "night.db", data).exit_code == 0
    assert tables_in(stick / "night.db") == 1
