"""`companion backup` copies the database, even while the server is writing to it, and `restore` brings a copy back."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import click

from ..games.interface import Problem
from ..storage.backups import checked_backup, copy_into
from ..storage.database import FILE_NAME, open_checked, plain_errors
from ..storage.replacing import SIDE_FILES, replace_database, sync
from ..words.voice import Voice
from .data_folder import data_option, sole_use
from .terminal import echo, fail, terminal_language


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@data_option
def backup(file: Path, data: Path) -> None:
    """Copy every table and game to a new FILE. The server may be running."""
    try:
        _back_up(data / FILE_NAME, file)
    except Problem as problem:
        fail(problem)
    echo(Voice(terminal_language())("backup.done", file=file))


def _back_up(database: Path, file: Path) -> None:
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


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@data_option
def restore(file: Path, data: Path) -> None:
    """Replace every table and game with those in FILE, a backup from a computer or a phone. Stop the server first."""
    try:
        database = checked_backup(_read(file))
        with sole_use(data):
            kept = replace_database(data, database)
    except Problem as problem:
        fail(problem)
    except OSError:
        fail(Problem("serve.data_unwritable", folder=data))
    say = Voice(terminal_language())
    echo(say("restore.done", file=file))
    if kept:
        echo(say("restore.kept", folder=kept))
    echo(say("restore.owner_link"))


def _read(file: Path) -> bytes:
    try:
        if not any(Path(f"{file}{end}").exists() for end in SIDE_FILES):
            return file.read_bytes()
        # A data folder's own database, which is whole only with the file beside it.
        with closing(open_checked(file)) as connection:
            return connection.serialize()
    except (OSError, sqlite3.Error) as error:
        raise Problem("restore.unreadable", file=file) from error
