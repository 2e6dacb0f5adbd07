"""A backup as a file that a person names: writing one without touching any other file, and reading one."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from ..games.interface import Problem
from .backups import copy_into
from .database import FILE_NAME, open_checked, plain_errors
from .replacing import SIDE_FILES, sync


def write_backup(database: Path, file: Path) -> None:
    # Unlike Path's own tests, these answer False for a folder that may not be read.
    if not os.path.isfile(database):  # noqa: PTH113
        raise Problem("backup.no_database", folder=database.parent)
    if os.path.lexists(file):
        raise Problem("backup.exists", file=file)
    with plain_errors(database):
        source = open_checked(database)
    try:
        with closing(source), tempfile.TemporaryDirectory(prefix=".kumakuku-", dir=file.parent) as scratch:
            copy_into(source, copy := Path(scratch, FILE_NAME))
            sync(copy)
            _publish(copy, file)
    except FileExistsError as error:
        raise Problem("backup.exists", file=file) from error
    except (OSError, sqlite3.Error) as error:
        raise Problem("backup.unwritable", file=file) from error


def _publish(copy: Path, file: Path) -> None:
    """Give the finished copy its name, unless something else has taken that name meanwhile."""
    try:
        file.hardlink_to(copy)
    except OSError:
        # A memory stick's file system has no links.
        file.touch(exist_ok=False)
        copy.replace(file)


def read_backup(file: Path) -> bytes:
    try:
        if not any(Path(f"{file}{end}").exists() for end in SIDE_FILES):
            return file.read_bytes()
        # A data folder's own database, which is whole only with the file beside it.
        with closing(open_checked(file)) as connection:
            return connection.serialize()
    except (OSError, sqlite3.Error) as error:
        raise Problem("restore.unreadable", file=file) from error
