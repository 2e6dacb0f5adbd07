"""Where the database lives."""

import logging
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from ..games.interface import Problem
from ..storage.box_cards import BoxCards
from ..storage.database import StorageError
from ..storage.kept_backups import KeptBackups
from ..storage.store import Store
from ..words.voice import Voice
from .logs import OUR_LOG
from .terminal import terminal_language

IDLE_SECONDS = 1
BACKUP_RETRY_SECONDS = 3600


def default_folder() -> Path:
    checkout = Path(__file__).parents[2]
    is_checkout = (checkout / "pyproject.toml").is_file() and (checkout / "templates").is_dir()
    return checkout / "instance" if is_checkout else user_data_path("kumakuku", appauthor=False)


data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    default=default_folder,
    envvar="KUMAKUKU_DATA",
    metavar="DIR",
    help="The data folder. Default: instance/ in a checkout, a per-user folder once installed.",
)


@contextmanager
def sole_store(folder: Path) -> Iterator[Store]:
    """Soon after each burst of play the one file holds every game, since a server is often ended without warning."""
    backups = KeptBackups(folder)
    with sole_use(folder), closing(Store(folder, lambda: backups.back_up_before_upgrade(time.time()))) as store:
        with suppress(StorageError):
            BoxCards(store).keep_keys_in_both_places()
        stop = threading.Event()
        (thread := threading.Thread(target=_look_after, args=[store, backups, stop], daemon=True)).start()
        try:
            yield store
        finally:
            stop.set()
            thread.join()


def _look_after(store: Store, backups: KeptBackups, stop: threading.Event) -> None:
    next_try = 0.0
    while not stop.wait(IDLE_SECONDS):
        # On a full disk the moves stay safe in the -wal file, until there is room.
        with suppress(StorageError, OSError):
            store.checkpoint_if_idle()
        if time.monotonic() >= next_try:
            next_try = time.monotonic() + _keep_backups(store, backups)


def _keep_backups(store: Store, backups: KeptBackups) -> float:
    """Gives the seconds until it is worth trying again."""
    try:
        # A new server's first backup would be of nothing.
        if backups.folder.exists() or store.table_count():
            backups.keep_up(time.time())
    except StorageError as problem:
        say = Voice(terminal_language())
        logging.getLogger(OUR_LOG).warning(say("backups.failed", why=say.problem(problem)))
        return BACKUP_RETRY_SECONDS
    return 10 * IDLE_SECONDS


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
