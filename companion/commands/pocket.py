"""`companion pocket`: build the edition that runs in one phone."""

import os
import tempfile
from pathlib import Path

import click
from platformdirs import user_cache_path

from ..games.interface import Problem
from ..words.voice import Voice
from .terminal import echo, fail, terminal_language


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, readable=False), metavar="DIR")
def pocket(folder: Path) -> None:
    """Write a static site to DIR, which runs the whole app in one phone, offline. It needs npm."""
    try:
        _build(folder)
    except Problem as problem:
        fail(problem)
    except OSError as error:
        fail(Problem("pocket.build.unwritable", folder=error.filename or folder))


def _tell(key: str, **facts: object) -> None:
    echo(Voice(terminal_language())(key, **facts))


def _build(folder: Path) -> None:
    # Imported here, so that the other commands start without Flask.
    from ..editions.pocket.building.gathering import gather

    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise Problem("pocket.build.not_empty", folder=folder)
    cache = user_cache_path("kumakuku", appauthor=False, ensure_exists=True)
    folder.mkdir(parents=True, exist_ok=True)
    # Written inside first and then moved up, so that a build that fails leaves the folder empty.
    with tempfile.TemporaryDirectory(dir=folder) as draft, tempfile.TemporaryDirectory() as scratch:
        site = gather(Path(scratch), cache, _tell)
        _tell("pocket.build.writing")
        site.write(Path(draft))
        for path in list(Path(draft).iterdir()):
            path.rename(folder / path.name)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    _tell("pocket.build.done", folder=folder, size=f"{size / 1e6:.1f}")
