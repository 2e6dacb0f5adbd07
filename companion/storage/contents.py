"""What a database holds, so that one can be compared with another before either is replaced."""

import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from .backups import without_wal
from .database import FILE_NAME
from .store import Store


class StoredGame(NamedTuple):
    game: str
    players: tuple[str, ...]
    started: float
    entry_times: tuple[float, ...]

    def includes(self, other: "StoredGame") -> bool:
        """A log is only ever added to, so a later copy of a game begins with the earlier one."""
        return self.entry_times[: len(other.entry_times)] == other.entry_times


class Contents(NamedTuple):
    games: dict[tuple[str, int, float], StoredGame]  # By table, number and start.
    groups: dict[str, str]  # Names, by id.
    mark: bytes  # Its `progress_mark`.

    @property
    def is_empty(self) -> bool:
        return not (self.games or self.groups)

    @property
    def last_played(self) -> float | None:
        return max((max(game.entry_times, default=game.started) for game in self.games.values()), default=None)

    def without(self, other: "Contents") -> "Contents":
        """What the other lacks, which includes a game that has been played further here."""
        games = {
            key: game
            for key, game in self.games.items()
            if not (key in other.games and other.games[key].includes(game))
        }
        groups = {id: name for id, name in self.groups.items() if id not in other.groups}
        return self._replace(games=games, groups=groups)


def progress_mark(store: Store) -> bytes:
    """Changes when anything is played, imported or deleted, but not when a table is only looked at."""
    return str(store.rows("SELECT count(*), max(at) FROM entries")).encode()


def contents_of(database: bytes) -> Contents:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, FILE_NAME).write_bytes(without_wal(database))
        with closing(Store(Path(scratch))) as store:
            return _contents(store)


def _contents(store: Store) -> Contents:
    times = defaultdict[tuple[str, int], list[float]](list)
    for table_id, number, at in store.rows("SELECT table_id, game, at FROM entries ORDER BY table_id, game, version"):
        times[table_id, number].append(at)
    games = {
        (table.id, game.number, game.started): StoredGame(
            game.game,
            tuple(table.people[player].name for player in game.players),
            game.started,
            tuple(times[table.id, game.number]),
        )
        for table in store.tables()
        for game in table.games
    }
    return Contents(games, dict(store.rows("SELECT id, name FROM groups")), progress_mark(store))
