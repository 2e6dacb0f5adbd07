"""`companion backup` copies the database, even while the server is writing to it, and `restore` brings a copy back."""

from pathlib import Path

import click

from ..games.interface import Problem
from ..storage.backup_files import read_backup, write_backup
from ..storage.backups import checked_backup
from ..storage.database import FILE_NAME
from ..storage.replacing import replace_database
from ..words.voice import Voice
from .data_folder import data_option, sole_use
from .terminal import echo, fail, terminal_language


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@data_option
def backup(file: Path, data: Path) -> None:
    """Copy every table and game to a new FILE. The server may be running."""
    try:
        write_backup(data / FILE_NAME, file)
    except Problem as problem:
        fail(problem)
    echo(Voice(terminal_language())("backup.done", file=file))


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@data_option
def restore(file: Path, data: Path) -> None:
    """Replace every table and game with those in FILE, a backup from a computer or a phone. Stop the server first."""
    try:
        database = checked_backup(read_backup(file))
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
