"""A kill at any step of a restore or a first start loses nothing, and nor does one after play has gone quiet."""

import itertools
import os
import re
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from companion.commands import data_folder
from companion.storage.backups import checked_backup, copy_into
from companion.storage.database import FILE_NAME
from companion.storage.replacing import replace_database
from companion.storage.store import Store
from tests.support.effort import THOROUGH

FIXTURES = Path(__file__).parent.with_name("fixtures")
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="It forks, to be quick.")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def killed_at(step, work, *arguments):
    """Do the work in a child that dies just before that call on a file or SQL write. False if it finished first."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, 9)
        return status == 9
    steps, connect = itertools.count(), sqlite3.connect

    def count(is_step):
        if is_step and next(steps) == step:
            os._exit(9)

    def watched(path, *more, **options):
        connection = connect(path, *more, **options)
        reads = ("SELECT", "--", "PRAGMA TABLE_", "PRAGMA INDEX_")
        connection.set_trace_callback(lambda sql: count(path != ":memory:" and not sql.upper().startswith(reads)))
        return connection

    try:
        sqlite3.connect = watched
        sys.addaudithook(lambda event, _: count(event.startswith(("open", "os.re", "os.mkdir", "shutil.copy"))))
        work(*arguments)
        os._exit(0)
    finally:
        os._exit(1)


def contents(folder):
    """All that a server started there would hold, except when each migration was applied."""
    with closing(Store(folder)) as store, store.connection() as db:
        return sorted(line for line in db.iterdump() if not re.search('_sqlite_migrations|"upgraded"', line))


def holding(folder, released):
    folder.mkdir()
    shutil.copyfile(FIXTURES / released, folder / FILE_NAME)
    return folder


def die_after_a_move(folder):
    store = Store(folder)
    store.add_owner("only in the -wal file")
    os._exit(0)


def die_in_a_write(folder):
    """It has already changed the database's own file, so the -journal file is needed to take that back."""
    db = sqlite3.connect(folder / FILE_NAME)
    db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE entries SET moves = zeroblob(9000)")
    os._exit(0)


def left_by(death, folder):
    killed_at(None, death, holding(folder, "release-1.db"))
    assert (folder / f"{FILE_NAME}{'-wal' if death is die_after_a_move else '-journal'}").stat().st_size
    return folder


@forks
@pytest.mark.parametrize("death", [die_after_a_move, die_in_a_write])
def test_a_restore_killed_at_any_step_leaves_the_old_games_or_the_new_with_the_old_kept(tmp_path, death):
    before, backup = left_by(death, tmp_path / "before"), checked_backup((FIXTURES / "release-2.db").read_bytes())
    old, new = contents(shutil.copytree(before, tmp_path / "old")), contents(holding(tmp_path / "new", "release-2.db"))
    for step in itertools.count():
        killed = killed_at(step, replace_database, data := shutil.copytree(before, tmp_path / str(step)), backup)
        now, kept = contents(data), [contents(folder) for folder in data.glob("replaced-*")]
        assert (now, kept) in ((old, []), (old, [old]), (new, [old])), step
        if not killed:
            break
    assert step > 10 and now == new


@forks
@pytest.mark.parametrize("start", ["upgrade", "backup copied into place"])
def test_a_first_start_killed_at_any_step_loses_nothing(tmp_path, start):
    before = holding(tmp_path / "before", "release-1.db")
    if start != "upgrade":
        with closing(Store(before)) as store, store.connection() as db:
            (before := tmp_path / "sealed").mkdir()
            copy_into(db, before / FILE_NAME)
    whole = contents(shutil.copytree(before, tmp_path / "spared"))
    # An upgrade has hundreds of steps.
    for step in itertools.count(step=5 if start == "upgrade" and not THOROUGH else 1):
        killed = killed_at(step, Store, data := shutil.copytree(before, tmp_path / str(step)))
        assert contents(data) == whole, step
        if not killed:
            break
    assert step > 5 and checked_backup((data / FILE_NAME).read_bytes())


@forks
def test_a_write_that_was_cut_short_is_taken_back(tmp_path):
    assert contents(left_by(die_in_a_write, tmp_path / "killed")) == contents(holding(tmp_path / "b", "release-1.db"))


def test_once_play_is_quiet_the_one_file_holds_everything(tmp_path, monkeypatch):
    monkeypatch.setattr(data_folder, "IDLE_SECONDS", 0.01)
    with data_folder.sole_store(tmp_path / "data") as store:
        with store.connection():
            assert store.value("PRAGMA fullfsync") == 1
        store.add_owner("the last write")
        deadline = time.monotonic() + 30
        while Path(f"{store.path}-wal").stat().st_size:
            assert time.monotonic() < deadline
        shutil.copy(store.path, tmp_path)
    with closing(Store(tmp_path)) as copy:
        assert copy.column("SELECT device FROM owners") == ["the last write"]
