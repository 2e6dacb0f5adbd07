"""Putting another database in a data folder's, so that a kill at any step leaves the old one or the new one, whole."""

import os
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from .backups import copy_into
from .database import FILE_NAME, StorageError, open_checked, open_for_writing, plain_errors

# The endings of the files in which SQLite keeps part of a database.
SIDE_FILES = ("-wal", "-journal")


def replace_database(data: Path, database: bytes) -> Path | None:
    """Gives the folder in which the old database is kept, if there was one. The caller has sole use of `data`."""
    live, kept = data / FILE_NAME, None
    for left_by_a_kill in data.glob(".restoring-*"):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=".restoring-", dir=data) as scratch:
        (new := Path(scratch, FILE_NAME)).write_bytes(database)
        sync(new)
        if _files_of(live):
            old = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y%m%d-%H%M-"), dir=scratch))
            _keep(live, old)
            _make_one_file(live)
            kept = old.rename(data / old.name)
            sync(data)
        # Only a damaged database still has these, and they would be played into the new one.
        for end in (*SIDE_FILES, "-shm"):
            Path(f"{live}{end}").unlink(missing_ok=True)
        new.replace(live)
        sync(data)
    return kept


def _files_of(database: Path) -> list[Path]:
    return [path for end in ("", *SIDE_FILES) if (path := Path(f"{database}{end}")).exists()]


def _keep(live: Path, folder: Path) -> None:
    """As a backup or, if none can be made of it, file by file."""
    try:
        with closing(open_checked(live)) as connection:
            copy_into(connection, folder / FILE_NAME)
    except (StorageError, sqlite3.Error):
        for path in _files_of(live):
            shutil.copyfile(path, folder / path.name)
    for path in (*folder.iterdir(), folder):
        sync(path)


def _make_one_file(live: Path) -> None:
    """One file can be replaced in one step."""
    try:
        with plain_errors(live), suppress(UnicodeDecodeError), closing(open_for_writing(live)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
    except StorageError as error:
        # A damaged database can fail in any other way, and is the likeliest to be replaced.
        if error.key in ("storage.locked", "storage.full"):
            raise


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    if path.is_dir():
        # Windows, and some network disks, cannot do this for a folder.
        with suppress(OSError):
            _sync(os.open(path, os.O_RDONLY))
    else:
        _sync(os.open(path, os.O_RDWR))


def _sync(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # Not every disk has it.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
