"""Reading and writing do not wait for each other, and starting does not read a large database through."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.storage import database
from companion.storage.database import StorageError
from companion.storage.kept_backups import KeptBackups
from companion.storage.one_file import keep_in_one_file
from companion.storage.store import Store

OWNERS = "SELECT device FROM owners ORDER BY device"


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        for device in "abc":
            opened.add_owner(device)
        yield opened


def elsewhere(work, *arguments):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work, *arguments).result()


def test_a_write_commits_while_a_long_read_is_open(store):
    with store.reading() as connection:
        rows = connection.execute(OWNERS)
        assert next(rows) == ("a",)
        elsewhere(store.add_owner, "d")
        assert store.column(OWNERS) == list("abcd")
        assert list(rows) == [("b",), ("c",)]


def test_only_the_writer_sees_a_write_before_it_commits(store):
    with store.transaction():
        store.add_owner("d")
        assert store.column(OWNERS) == list("abcd")
        assert elsewhere(store.column, OWNERS) == list("abc")
    assert elsewhere(store.column, OWNERS) == list("abcd")


def test_readers_leave_no_side_file_behind(store):
    assert store.value(OWNERS) == "a"
    keep_in_one_file(store)
    store.add_owner("d")
    assert store.column(OWNERS) == list("abcd")
    assert [path.name for path in store.path.parent.iterdir()] == [store.path.name]


def test_damage_deep_in_a_large_database_is_found_by_its_backup_and_not_at_the_start(store, monkeypatch):
    store.close()
    with closing(sqlite3.connect(store.path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'").fetchone()
    with store.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(StorageError, match="damaged"):
        Store(store.path.parent)
    monkeypatch.setattr(database, "CHECKED_AT_START_BYTES", 0)
    with closing(Store(store.path.parent)), pytest.raises(StorageError, match="damaged"):
        KeptBackups(store.path.parent).back_up(0)
