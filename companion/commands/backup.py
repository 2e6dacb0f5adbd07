"""`companion backup`: copy the database, even while the server is writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import click

from ..games.interface import Problem
from ..tables.database import FILE_NAME, open_checked, plain_errors
from ..words.voice import Voice
from .data_folder import data_option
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
    echo(Voice(terminal_language())("backup.done", file=file, name=FILE_NAME))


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
            copy = Path(scratch, FILE_NAME).resolve()
            # One read transaction, so the copy is of one moment. It needs no -wal file beside it.
            source.execute("VACUUM INTO ?", (copy.as_uri(),))
            with copy.open("rb+") as written:
                os.fsync(written.fileno())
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
