"""`companion owner-link`: print the running server's owner's link, which must stay out of a service's log."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from ..games.interface import Problem
from .data_folder import data_option
from .terminal import echo, fail

FILE_NAME = "owner-link"


@click.command()
@data_option
def owner_link(data: Path) -> None:
    """Print the link that makes a browser the owner of the running server."""
    link = ""
    with suppress(OSError):
        link = (data / FILE_NAME).read_text(encoding="utf-8")
    if not link:
        fail(Problem("serve.no_link", folder=data))
    echo(link)


@contextmanager
def left_for_the_command(data: Path, link: str) -> Iterator[None]:
    """In a file that only this user can read. A full disk must not stop the server from starting."""
    file = data / FILE_NAME
    with suppress(OSError):
        file.unlink(missing_ok=True)
        file.touch(0o600)
        file.write_text(link, encoding="utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            file.unlink()
