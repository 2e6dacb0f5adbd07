"""The backups that a server makes by itself, in a folder beside its database."""

import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from .backups import copy_into, is_true_copy
from .database import FILE_NAME, StorageError, open_checked, plain_errors
from .replacing import sync

DAY = 24 * 3600
# Up to each age in days, one is kept from each span of so many days. Each span is a whole number of the one before.
SPANS = {7: 1, 28: 7, 90: 28}
KEPT_DAYS = max(SPANS)
SPARE_BYTES = 250_000_000  # A daily backup leaves this much of the disk for play.
_DAILY, _BEFORE_UPGRADE = "kumakuku-%Y%m%d-%H%M%S.db", "kumakuku-%Y%m%d-%H%M%S-before-upgrade.db"

_one_at_a_time = threading.Lock()


class Backup(NamedTuple):
    made: float
    before_upgrade: bool
    size: int
    path: Path


class KeptBackups:
    """Only the server that has sole use of `data` may change them."""

    def __init__(self, data: Path) -> None:
        self.database = data / FILE_NAME
        self.folder = data / "backups"

    def all(self) -> list[Backup]:
        """The oldest first. A file with any other name is somebody's own, and is left alone."""
        found = []
        for path in self.folder.glob("*.db"):
            for name in (_DAILY, _BEFORE_UPGRADE):
                with suppress(ValueError, FileNotFoundError):
                    made = datetime.strptime(path.name, name).replace(tzinfo=UTC).timestamp()
                    found.append(Backup(made, name == _BEFORE_UPGRADE, path.stat().st_size, path))
        return sorted(found)

    def last(self, now: float) -> Backup | None:
        """One from the future was made under another clock, and must not put off the next."""
        return max((backup for backup in self.all() if backup.made <= now), default=None)

    def has_changed_since(self, backup: Backup | None) -> bool:
        return backup is None or any(path.stat().st_mtime >= backup.made for path in self._database_files())

    def database_bytes(self) -> int:
        return sum(path.stat().st_size for path in self._database_files())

    def _database_files(self) -> list[Path]:
        files = self.database, Path(f"{self.database.resolve()}-wal")
        return [path for path in files if path.exists() and path.stat().st_size]

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.folder if self.folder.is_dir() else self.database.parent).free

    def keep_up(self, now: float) -> None:
        """Make today's, if there is none and something has changed, and thin the rest."""
        if (last := self.last(now)) is None or last.made // DAY < now // DAY:
            self.back_up(now)
        with self._changing():
            self._thin(now)

    def back_up(self, now: float) -> None:
        """Unless the last one already holds everything."""
        with self._changing():
            if self.has_changed_since(self.last(now)):
                self._make(now, _DAILY, SPARE_BYTES)

    def back_up_before_upgrade(self, now: float) -> None:
        try:
            with self._changing():
                self._make(now, _BEFORE_UPGRADE, spare=0)
        except StorageError as error:
            raise StorageError("backups.no_upgrade", folder=self.folder) from error

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            with _one_at_a_time:
                yield
        except (OSError, sqlite3.Error) as error:
            raise StorageError("backups.unwritable") from error

    def _make(self, now: float, name: str, spare: int) -> None:
        """It reads on a connection of its own, so no move waits. It gets its name only once whole and checked."""
        self.folder.mkdir(exist_ok=True)
        for left_by_a_kill in self.folder.glob(".making-*"):
            shutil.rmtree(left_by_a_kill)
        with plain_errors(self.database):
            source = open_checked(self.database)
        with closing(source), tempfile.TemporaryDirectory(prefix=".making-", dir=self.folder) as scratch:
            self._make_room(self.database_bytes() + spare)
            copy_into(source, copy := Path(scratch, FILE_NAME))
            sync(copy)
            if not is_true_copy(copy):
                raise StorageError("backups.unsound")
            copy.replace(self.folder / datetime.fromtimestamp(now, UTC).strftime(name))
        sync(self.folder)
        self._thin(now)

    def _make_room(self, needed: int) -> None:
        """The oldest give way, but never the last, and none if that would not be enough."""
        older, short = self.all()[:-1], needed - self.free_bytes()
        if short > sum(backup.size for backup in older):
            raise StorageError("backups.no_room")
        for backup in older:
            if short > 0:
                backup.path.unlink()
                short -= backup.size

    def _thin(self, now: float) -> None:
        """The last stays, however old. So does the first of each span: a failed upgrade's later tries are half done."""
        seen = set()
        for backup in [backup for backup in self.all() if backup.made <= now][:-1]:
            days = next((days for age, days in SPANS.items() if now - backup.made < age * DAY), None)
            span = days and (days, backup.made // (days * DAY), backup.before_upgrade)
            if not span or span in seen:
                backup.path.unlink()
            seen.add(span)
