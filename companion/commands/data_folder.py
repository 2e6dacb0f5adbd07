"""Where the database lives."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from ..games.interface import Problem
from ..storage.database import StorageError
from ..storage.store import Store

IDLE_SECONDS = 1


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
    """Soon after each burst of play the one file holds every game, since a server is often ended without warning."""
    with sole_use(folder), closing(Store(folder)) as store:
        stop = threading.Event()
        (thread := threading.Thread(target=_checkpoint_until, args=[stop, store], daemon=True)).start()
        try:
            yield store
        finally:
            stop.set()
            thread.join()


def _checkpoint_until(stop: threading.Event, store: Store) -> None:
    while not stop.wait(IDLE_SECONDS):
        # On a full disk the moves stay safe in the -wal file, until there is room.
        with suppress(StorageError, OSError):
            store.checkpoint_if_idle()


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
