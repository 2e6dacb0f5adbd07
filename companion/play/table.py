"""A live table, and the one way to write to it."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from ..games import GAMES
from ..games.interface import Contradiction, Move, Player, Problem
from ..storage.store import Store
from ..storage.stored_log import load_log, to_row
from ..tables import limits, lobby, posts
from ..tables.consequences import info_following
from ..tables.info import GameInfo, TableInfo
from ..tables.log import Entry, Kind, Log, events_of
from ..tables.posts import Post
from ..tables.refusals import AlreadyLogged, Dispute, Disputed, Stale
from ..tables.seen import fingerprint

__all__ = ["AlreadyLogged", "Announcement", "Disputed", "Post", "Stale", "Table"]

T = TypeVar("T")

# Given the recent entries and a new one, those that already hold some of it.
LooksLogged = Callable[[Iterator[Entry], Entry], Sequence[Entry]]


class Announcement(NamedTuple):
    """Something outside the log that the whole table should see: a catalog key and its facts."""

    key: str
    facts: dict[str, object]


def _undisputed(info: TableInfo) -> str:
    return fingerprint(info, None)


class Table:
    """Hold `lock` to read or write. Memory changes only after the commit, and then `on_change` is told."""

    def __init__(self, store: Store, info: TableInfo, on_change: Callable[["Table"], None]) -> None:
        self.lock = threading.RLock()
        self.info = info
        self.announcement = Announcement(info.dispute_word, {}) if info.dispute_word else None
        self.dispute: Dispute | None = None  # Only in a memory game, where a private refusal would be a hint.
        self.deleted = False
        # The ids of the latest posts outside the log, in case a phone tries again.
        self.recent_posts: deque[str] = deque(maxlen=100)
        self.views: dict[object, str] = {}  # As last rendered. They are kept here so that they go when it does.
        self._store = store
        self._on_change = on_change
        self._logs: dict[int, Log] = {}
        self._derived: dict[object, tuple[TableInfo, Any]] = {}

    @property
    def log(self) -> Log:
        """The latest game's."""
        return self.log_of(self.info.games[-1])

    def log_of(self, game: GameInfo) -> Log:
        if game.number not in self._logs:
            # Keep the latest game, and one other for whoever is stepping through it.
            latest = self.info.games[-1].number
            self._logs = {n: log for n, log in self._logs.items() if n == latest or game.number == latest}
            rows = self._store.entries(self.info.id, game.number)
            self._logs[game.number] = load_log(game, rows, self.info.people)
        return self._logs[game.number]

    @property
    def moves_in_memory(self) -> int:
        """A measure of its size. This alone may be read without the lock."""
        return sum(len(log.entries) + len(log.steps) for log in list(self._logs.values()))

    def derived(self, derive: Callable[[TableInfo], T]) -> T:
        """`derive(self.info)`, worked out once for each info. Most moves leave the info as it is."""
        if derive not in self._derived or self._derived[derive][0] is not self.info:
            self._derived[derive] = self.info, derive(self.info)
        found: T = self._derived[derive][1]
        return found

    @property
    def seen(self) -> str:
        """Goes out with every view and sheet, and comes back with a post."""
        return fingerprint(self.info, self.dispute) if self.dispute else self.derived(_undisputed)

    def why_closed(self, game: GameInfo) -> Problem | None:
        """Why this game cannot be written to, if it cannot."""
        if self.log_of(game).frozen:
            return Problem("refusal.frozen")
        if game.final or self.info.plan or game.number != self.info.games[-1].number:
            return Problem("refusal.final")
        return None

    def has_logged(self, post: Post) -> bool:
        return post.id in self.log.posts

    def has_played(self, player: Player) -> bool:
        """Whether any of its games names them."""
        return any(player in game.players or player in self.log_of(game).named for game in reversed(self.info.games))

    # Outside the log.

    def update(self, info: TableInfo, announcement: Announcement | None = None) -> None:
        before = self.info
        moves_on = (info.games_started, info.plan) != (before.games_started, before.plan)
        if moves_on and info.dispute_word:
            info = replace(info, dispute_word=None)
        if info is not before:
            info = self._store.save(info)
        if moves_on:
            self.dispute = None
        # An announcement may name who goes first, or someone who has gone.
        if moves_on or (info.plan and info.first != before.first) or before.people.keys() - info.people.keys():
            self.announcement = None
        if info.games_started != before.games_started:
            self._logs.clear()
        self.info = info
        self.announcement = announcement or self.announcement
        self._on_change(self)

    def keep_private(self, device: str, key: str, value: object) -> None:
        """Store something for one device alone. Nobody is told, since no shared view changes."""
        kept = self.info.devices[device]
        devices = self.info.devices | {device: replace(kept, private=kept.private | {key: value})}
        self.info = self._store.save(replace(self.info, devices=devices))

    def delete_game(self, number: int) -> None:
        """One that has already gone is no error."""
        if self.info.game(number):
            self._drop_game(number, lobby.without_game(self.info, number))

    def unstart(self) -> None:
        """Take back the start of a game in which no move stands."""
        if self.log.steps:
            raise Problem("table.already_started")
        self._drop_game(self.info.games[-1].number, lobby.unstart(self.info))

    def _drop_game(self, number: int, without_it: TableInfo) -> None:
        self._store.delete_game(without_it, number)
        self._logs.pop(number, None)
        if without_it.plan != self.info.plan:
            self.announcement = self.dispute = None
        self.info = without_it
        self._on_change(self)

    def set_dispute(self, dispute: Dispute | None) -> None:
        """Word of it is stored, and outlasts it: for anyone who was on another page, and across a restart."""
        if dispute:
            word = "dispute.was_explained" if dispute.explained else "dispute.was_raised"
            self.info = self._store.save(replace(self.info, dispute_word=word))
            self.announcement = Announcement(word, {})
        self.dispute = dispute
        self._on_change(self)

    # The log.

    def play(
        self, post: Post, moves: Sequence[Move], looks_logged: LooksLogged | None = None, *, counted: bool = True
    ) -> None:
        """`counted` is false for a stop that leaves the game out of the league."""

        def same(entry: Entry) -> bool:
            was_counted = entry.post != self.info.games[-1].left_out_by
            return entry.kind == "moves" and entry.moves == list(moves) and was_counted == counted

        if not self._is_new(post, same):
            return
        log = self.log
        try:
            entry = self._entry("moves", post)._replace(steps=log.try_moves(moves), keep=len(log.steps))
        except Contradiction as contradiction:
            raise self._dispute(moves, contradiction) from contradiction
        if looks_logged and (earlier := looks_logged(posts.logged_lately(log, entry.at), entry)):
            raise AlreadyLogged(earlier)
        self._append(entry, self.info if counted else self.info.with_last_game(left_out_by=post.id))

    def amend(self, post: Post, keep: int, moves: Sequence[Move], kind: Kind = "amend") -> None:
        """Replace everything after the first `keep` moves, as one entry."""
        if self._is_new(post, lambda entry: entry.kind == kind and entry.moves == list(moves)):
            self._append(self._entry(kind, post)._replace(steps=self.log.try_moves(moves, keep), keep=keep), self.info)

    def undo(self, post: Post, back_to: int | None = None) -> None:
        """Take back the last tap, or every tap since just before move `back_to`."""

        def same(entry: Entry) -> bool:
            if entry.kind != "undo" or back_to is None:
                return entry.kind == "undo" and entry.times == 1
            return len(self.log.steps) < back_to <= self.log.undone[-1].entry.steps[-1].number

        if not self._is_new(post, same):
            return
        times = 1 if back_to is None else self.log.taps_back_to(back_to)
        if not 0 < times <= len(self.log.done):
            raise Problem("refusal.nothing_to_undo")
        self._append(self._entry("undo", post)._replace(times=times), self.info)

    def redo(self, post: Post) -> None:
        if not self._is_new(post, lambda entry: entry.kind == "redo"):
            return
        if not self.log.undone:
            raise Problem("refusal.nothing_to_redo")
        self._append(self._entry("redo", post), self.info)

    def _is_new(self, post: Post, same: Callable[[Entry], bool]) -> bool:
        """False for a repeat, which is a quiet success. Anything else must be current, and its game open."""
        if not self.info.games or post.game != self.info.games[-1].number:
            raise Problem("refusal.other_game")
        game = self.info.games[-1]
        if posts.is_repeat(self.log, post, same, secret=game.secret):
            return False
        posts.check_current(self.log, post, secret=game.secret)
        if closed := self.why_closed(game):
            raise closed
        return True

    def _dispute(self, moves: Sequence[Move], contradiction: Contradiction) -> Disputed:
        forced, game = tuple(replace(move, force=True) for move in moves), self.info.games[-1]
        dispute = Dispute(forced, events_of(self.log.try_moves(forced)), contradiction, explained=not game.secret)
        if GAMES[game.game].from_memory:
            self.set_dispute(dispute)
        return Disputed(dispute)

    @staticmethod
    def _entry(kind: Kind, post: Post) -> Entry:
        return Entry(kind, post.id, post.device, time.time())

    def _append(self, entry: Entry, info: TableInfo) -> None:
        log = self.log
        is_full = log.version >= limits.ENTRIES_IN_A_GAME or entry.keep + len(entry.steps) > log.game.max_moves
        # However full the log, the game can still be stopped.
        if is_full and entry.moves != [log.game.stop]:
            raise Problem("limit.moves", n=log.game.max_moves)
        info = info_following(info, log, entry)
        self._store.append(info, [to_row(log.game, log.version + 1, entry)], with_info=info is not self.info)
        log.append(entry)
        self.info = info
        self.announcement = self.dispute = None
        self._on_change(self)
