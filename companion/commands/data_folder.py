"""Where the database lives."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from ..games.interface import Problem
from ..storage.store import Store


def default_folder() -> Path:
    checkout = Path(__file__).parents[2]
    is_checkout = (checkout / "pyproject.toml").is_file() and (checkout / "templates").is_dir()
    return checkout / "instance" if is_checkout else user_data_path("kumakuku", appauthor=False)


data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    default=default_folder,
    metavar="DIR",
    help="The data folder. Default: instance/ in a checkout, a per-user folder once installed.",
)


@contextmanager
def sole_store(folder: Path) -> Iterator[Store]:
    with sole_use(folder), closing(Store(folder)) as store:
        yield store


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """No other Kumakuku may use the folder meanwhile: each would miss the other's moves."""
    lock = FileLock(folder / "server.lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        lock.acquire(blocking=False)
    except Timeout as error:
        raise Problem("serve.data_in_use", folder=folder) from error
    except OSError as error:
        raise Problem("serve.data_unwritable", folder=folder) from error
    try:
        yield
    finally:
        lock.release()
