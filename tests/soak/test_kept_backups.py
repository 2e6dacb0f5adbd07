"""The backups that a server makes by itself, and its owner's page."""

import itertools
import os
import shutil
import time
from contextlib import closing

import pytest

from companion.commands import data_folder
from companion.storage import kept_backups
from companion.storage.backups import checked_backup, copy_into
from companion.storage.database import FILE_NAME, StorageError
from companion.storage.kept_backups import DAY, KEPT_DAYS, KeptBackups
from companion.storage.store import Store
from tests.soak.test_kills import FIXTURES, forks, holding, killed_at
from tests.support.device import text_of

NOON = 20_000.5 * DAY


@pytest.fixture
def backups(tmp_path):
    Store(tmp_path).close()
    return KeptBackups(tmp_path)


def change(backups, at):
    os.utime(backups.database, (at, at))


def days_of(backups):
    return [(backup.made - NOON) // DAY for backup in backups.all()]


def test_there_is_one_for_each_day_on_which_something_changed(backups):
    for day in range(5):
        for hour in (0, 1):
            if day in (0, 3):
                change(backups, NOON + day * DAY + hour * 3600 - 60)
            backups.keep_up(NOON + day * DAY + hour * 3600)
    # What changes after a day's backup is in the next day's.
    assert days_of(backups) == [0, 1, 3, 4]


def test_starting_and_stopping_is_no_change_but_a_write_in_the_wal_file_is(backups, tmp_path):
    change(backups, NOON - 60)
    backups.keep_up(NOON)
    Store(tmp_path).close()
    with closing(Store(tmp_path)) as store:
        assert not backups.has_changed_since(backups.last(NOON))
        store.add_owner("new")
        assert backups.has_changed_since(backups.last(NOON))


def test_over_months_the_set_is_thinned_bounded_and_never_older_than_deleting_says(backups, monkeypatch):
    def make_empty(now, name, spare):
        (backups.folder / time.strftime(name, time.gmtime(now))).touch()

    monkeypatch.setattr(backups, "_make", make_empty)
    backups.folder.mkdir()
    (mine := backups.folder / "my own.db").touch()
    for day in range(200):
        change(backups, NOON + day * DAY - 60)
        backups.keep_up(NOON + day * DAY)
        ages = [day - made for made in days_of(backups)]
        assert len(ages) <= 15 and set(range(min(day + 1, 7))) <= set(ages)
        assert min(day, 60) <= max(ages) < KEPT_DAYS
    backups.keep_up(NOON - 5000 * DAY)  # A computer that has lost the time.
    assert len(backups.all()) == len(ages) + 1
    backups.keep_up(NOON + 1000 * DAY)
    assert days_of(backups) == [199] and mine.exists()


def test_on_a_full_disk_the_oldest_give_way_but_not_the_last_and_not_in_vain(backups, monkeypatch):
    for day in range(3):
        backups.back_up(NOON + day * DAY)
    size = backups.all()[0].size
    needed = backups.database_bytes() + kept_backups.SPARE_BYTES
    monkeypatch.setattr(backups, "free_bytes", lambda: needed - 3 * size)
    with pytest.raises(StorageError, match="no_room"):
        backups.back_up(NOON + 3 * DAY)
    assert days_of(backups) == [0, 1, 2]
    monkeypatch.setattr(backups, "free_bytes", lambda: needed - size)
    backups.back_up(NOON + 3 * DAY)
    assert days_of(backups) == [1, 2, 3]


def test_a_copy_that_does_not_read_back_is_not_kept(backups, monkeypatch):
    def copy_badly(connection, file):
        copy_into(connection, file)
        file.write_bytes(file.read_bytes()[:-2000] + b"\1" + file.read_bytes()[-1999:])

    monkeypatch.setattr(kept_backups, "copy_into", copy_badly)
    with pytest.raises(StorageError):
        backups.back_up(NOON)
    assert list(backups.folder.iterdir()) == []


@forks
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_step_leaves_only_whole_backups(backups):
    backups.back_up(NOON)
    whole = backups.all()[0].path.read_bytes()
    for step in itertools.count():
        killed = killed_at(step, backups.back_up, NOON + 100 * DAY)
        assert {backup.path.read_bytes() for backup in backups.all()} == {whole}, step
        if not killed:
            break
    assert step > 5 and len(list(backups.folder.iterdir())) == 1


def test_an_upgrade_is_backed_up_first_or_does_not_happen(tmp_path):
    data = holding(tmp_path / "data", "release-2.db")
    (data / "backups").touch()
    with pytest.raises(StorageError, match="no_upgrade"), data_folder.sole_store(data):
        pass
    assert (data / FILE_NAME).read_bytes() == (FIXTURES / "release-2.db").read_bytes()
    (data / "backups").unlink()
    for _ in range(2):
        with data_folder.sole_store(data) as store:
            tables = store.table_count()
    (kept,) = [backup for backup in KeptBackups(data).all() if backup.before_upgrade]
    assert b"remember_posts" not in kept.path.read_bytes()
    (tmp_path / FILE_NAME).write_bytes(checked_backup(kept.path.read_bytes()))
    with closing(Store(tmp_path)) as restored:
        assert restored.table_count() == tables > 0


def test_a_running_server_backs_up_by_itself(own_app, device, monkeypatch):
    device(at=own_app).make_table()
    own_app.stop()
    monkeypatch.setattr(data_folder, "IDLE_SECONDS", 0.01)
    with data_folder.sole_store(own_app.data):
        deadline = time.monotonic() + 30
        while not KeptBackups(own_app.data).all():
            assert time.monotonic() < deadline


def test_the_owner_sees_live_tables_and_downloads_a_backup_made_while_a_move_is_being_written(own_app, device):
    host, owner = device(at=own_app).start_game(["Aki", "Ben"]), device(at=own_app)
    owner.get(own_app.owner_path)
    with host.stream() as views:
        next(views)
        page = owner.get("/owner").text
    assert "Live tables: 1 Aki, Ben" in text_of(page) and f"{host.base}/host/delete" in page and "None yet" in page
    assert f"backups will still hold a copy for up to {KEPT_DAYS} days" in owner.get(f"{host.base}/host/delete").text
    with own_app.store.transaction():
        assert owner.submit("/owner").status_code == 303
    (backup,) = KeptBackups(own_app.data).all()
    link = f"/owner/backups/{backup.path.name}"
    assert link in owner.get("/owner").text
    download = owner.get(link)
    assert b"Aki" in checked_backup(download.content) and "no-store" in download.headers["Cache-Control"]
    assert owner.get(f"/owner/backups/{FILE_NAME}").status_code == 404
    assert {host.get("/owner").status_code, host.submit("/owner").status_code, host.get(link).status_code} == {403}

    shutil.rmtree(backup.path.parent)
    backup.path.parent.touch()
    assert "backups folder cannot be written" in owner.submit("/owner").text
