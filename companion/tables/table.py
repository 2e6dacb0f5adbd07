"""A live table, and the one way to write to it."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..games.interface import Contradiction, Event, Move, Problem
from . import limits, lobby
from .info import GameInfo, TableInfo
from .log import Entry, Kind, Log, events_of
from .seating import set_playing
from .store import Store
from .stored_log import load_log, to_row

LOGGED_LATELY_SECONDS = 45


class Post(NamedTuple):
    id: str  # Made in the browser, and the same when it tries again.
    device: str
    game: int
    version: int  # What was on screen when the entry was begun.


class Stale(Problem):
    """The table moved on after the entry was begun."""

    def __init__(self, missed: Sequence[Entry]) -> None:
        super().__init__("refusal.stale")
        self.missed = missed


class AlreadyLogged(Problem):
    """Another phone has only just logged the same result."""

    def __init__(self, earlier: Entry) -> None:
        super().__init__("refusal.already_logged")
        self.earlier = earlier


class Dispute(NamedTuple):
    """An entry that no cards could fit."""

    moves: tuple[Move, ...]
    events: list[Event]  # What it would lead to if forced.
    contradiction: Contradiction
    explained: bool  # Whether the earlier moves may be quoted.


class Disputed(Problem):
    def __init__(self, dispute: Dispute) -> None:
        super().__init__("refusal.contradiction")
        self.dispute = dispute


class Announcement(NamedTuple):
    """Something outside the log that the whole table should see: a catalog key and its facts."""

    key: str
    facts: dict[str, object]


class Table:
    """Hold `lock` to read or write. Memory changes only after the commit, and then `on_change` is told."""

    def __init__(self, store: Store, info: TableInfo, on_change: Callable[["Table"], None]) -> None:
        self.lock = threading.RLock()
        self.info = info
        self.announcement: Announcement | None = None
        self.dispute: Dispute | None = None  # Only in a memory game, where a private refusal would be a hint.
        self.deleted = False
        # The ids of posts outside the log that would do harm twice, in case a phone tries again.
        self.recent_posts: deque[str | None] = deque(maxlen=100)
        self._store = store
        self._on_change = on_change
        self._logs: dict[int, Log] = {}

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

    def update(self, info: TableInfo, announcement: Announcement | None = None) -> None:
        """Change what lies outside the log."""
        if info is not self.info:
            self._store.save(info)
        if (info.games_started, info.plan) != (self.info.games_started, self.info.plan):
            self.announcement = self.dispute = None
        if info.games_started != self.info.games_started:
            self._logs.clear()
        self.info = info
        self.announcement = announcement or self.announcement
        self._on_change(self)

    def play(
        self,
        post: Post,
        moves: Sequence[Move],
        looks_logged: Callable[[Sequence[Event], Sequence[Event]], bool] | None = None,
    ) -> None:
        if self._is_repeat(post, lambda e: e.kind == "moves" and [step.move for step in e.steps] == list(moves)):
            return
        log = self.log
        try:
            steps = log.try_moves(moves)
        except Contradiction as contradiction:
            raise self._dispute(moves, contradiction) from contradiction
        if looks_logged and log.entries:
            last = log.entries[-1]
            recent = (
                last.kind == "moves" and last.device != post.device and time.time() - last.at < LOGGED_LATELY_SECONDS
            )
            if recent and looks_logged(last.events, events_of(steps)):
                raise AlreadyLogged(last)
        self._append(self._entry("moves", post)._replace(steps=steps, keep=len(log.steps)))

    def amend(self, post: Post, keep: int, moves: Sequence[Move]) -> None:
        """Replace everything after the first `keep` moves, as one entry."""
        if not self._is_repeat(post, lambda e: e.kind == "amend" and [step.move for step in e.steps] == list(moves)):
            self._append(self._entry("amend", post)._replace(steps=self.log.try_moves(moves, keep), keep=keep))

    def undo(self, post: Post, back_to: int | None = None) -> None:
        """Take back the last tap, or every tap since just before move `back_to`."""
        if self._is_repeat(post, lambda entry: entry.kind == "undo" and (back_to is not None or entry.times == 1)):
            return
        times = 1 if back_to is None else self.log.taps_back_to(back_to)
        if not 0 < times <= len(self.log.done):
            raise Problem("refusal.nothing_to_undo")
        self._append(self._entry("undo", post)._replace(times=times))

    def redo(self, post: Post) -> None:
        if self._is_repeat(post, lambda entry: entry.kind == "redo"):
            return
        if not self.log.undone:
            raise Problem("refusal.nothing_to_redo")
        self._append(self._entry("redo", post))

    def delete_game(self, number: int) -> None:
        """Any game but the one on the screen. One that has already gone is no error."""
        if not self.info.plan and number == self.info.games[-1].number:
            raise Problem("night.on_screen")
        if self.info.game(number):
            self._drop_game(number, replace(self.info, games=tuple(g for g in self.info.games if g.number != number)))

    def unstart(self) -> None:
        """Take back the start of a game in which nothing has been logged."""
        if self.log.entries:
            raise Problem("table.already_started")
        self._drop_game(self.info.games[-1].number, lobby.unstart(self.info))

    def _drop_game(self, number: int, without_it: TableInfo) -> None:
        self._store.delete_game(without_it, number)
        self._logs.pop(number, None)
        self.info = without_it
        self._on_change(self)

    def set_dispute(self, dispute: Dispute | None) -> None:
        """An announcement outlasts the dispute, for anyone who was looking at another page."""
        if dispute:
            self.announcement = Announcement("dispute.was_explained" if dispute.explained else "dispute.was_raised", {})
        self.dispute = dispute
        self._on_change(self)

    def _dispute(self, moves: Sequence[Move], contradiction: Contradiction) -> Disputed:
        forced = tuple(replace(move, force=True) for move in moves)
        secret = self.info.games[-1].secret
        dispute = Dispute(forced, events_of(self.log.try_moves(forced)), contradiction, explained=not secret)
        if secret:
            self.set_dispute(dispute)
        return Disputed(dispute)

    def _is_repeat(self, post: Post, same: Callable[[Entry], bool]) -> bool:
        """Whether the log already holds this post. If not, and it cannot be added, raise."""
        if not self.info.games or post.game != self.info.games[-1].number:
            raise Problem("refusal.other_game")
        game, log = self.info.games[-1], self.log
        if post.id in log.posts:
            return True
        if post.version > log.version:
            raise Stale([])
        if missed := log.entries[post.version :]:
            # A twin that has since been taken back is no success. In a memory game, matching an old
            # entry would confirm what it was.
            stands = len(missed) == 1 or (not game.secret and all(entry.kind == "moves" for entry in missed))
            if stands and same(missed[0]):
                return True
            raise Stale(missed[-1:] if game.secret else missed)
        if log.frozen:
            raise Problem("refusal.frozen")
        if game.final or self.info.plan:
            raise Problem("refusal.final")
        return False

    @staticmethod
    def _entry(kind: Kind, post: Post) -> Entry:
        return Entry(kind, post.id, post.device, time.time())

    def _append(self, entry: Entry) -> None:
        log, info = self.log, self.info
        if log.version >= limits.ENTRIES_IN_A_GAME or entry.keep + len(entry.steps) > log.game.max_moves:
            raise Problem("limit.moves", n=log.game.max_moves)
        state = log.state_following(entry)
        gone = set(log.game.seated(log.state)).difference(log.game.seated(state))
        if gone and entry.kind != "undo":
            # Or a leaver would be dealt straight back in. Someone whose arrival is undone goes on waiting.
            info = set_playing(info, set(info.playing) - gone)
        winners = log.game.winners(state)
        if winners is not None:
            results, ended = log.results(log.steps_following(entry)), info.games[-1].ended or entry.at
            info = info.with_last_game(winners=winners, results=results, ended=ended)
        elif info.games[-1].winners is not None:
            info = info.with_last_game(winners=None, results=(), ended=None)
        row = to_row(log.game, log.version + 1, entry)
        self._store.append(info, [row], with_info=info is not self.info)
        log.append(entry)
        self.info = info
        self.announcement = self.dispute = None
        self._on_change(self)
