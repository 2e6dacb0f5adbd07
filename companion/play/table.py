"""A table as it is now, in memory. Only `submit` changes it."""

import threading
from collections.abc import Callable

from ..games.interface import Player, Problem
from ..storage.store import Store
from ..storage.stored_log import load_log
from ..tables.info import GameInfo, TableInfo
from ..tables.log import Log
from ..tables.refusals import Dispute, Forbidden, Missing
from ..tables.seen import Seen, Subject
from .command import Actor, Announcement, Role
from .replays import Replays


class Table:
    """Hold `lock` to read it."""

    def __init__(
        self, store: Store, info: TableInfo, tell_listeners: Callable[["Table"], None], replays: Replays
    ) -> None:
        self.lock = threading.RLock()
        self.store = store
        self.tell_listeners = tell_listeners
        self._replays = replays
        self.info = info
        self.announcement = Announcement(info.dispute_word, {}) if info.dispute_word else None
        self.dispute: Dispute | None = None  # Only in a memory game, where a private refusal would be a hint.
        self.deleted = False
        self.connected: list[str] = []  # The device of each open stream, which the edition notes here.
        self.logs: dict[int, Log] = {}  # Those that have been read, by game number.
        self.views: dict[object, str] = {}  # As last rendered. They are kept here so that they go when it does.

    @property
    def log(self) -> Log:
        """The latest game's."""
        return self.log_of(self.info.games[-1])

    def log_of(self, game: GameInfo) -> Log:
        if game.number not in self.logs:
            # Keep the latest game, and one other for whoever is stepping through it.
            latest = self.info.games[-1].number
            self.logs = {n: log for n, log in self.logs.items() if n == latest or game.number == latest}
            with self._replays.turn(self, self.store.entry_count(self.info.id, game.number)):
                self.logs[game.number] = load_log(game, self.store.entries(self.info.id, game.number), self.info.people)
        return self.logs[game.number]

    @property
    def moves_in_memory(self) -> int:
        """A measure of its size. This alone may be read without the lock."""
        return sum(len(log.entries) + len(log.steps) for log in list(self.logs.values()))

    @property
    def seen(self) -> Seen:
        """Goes out with every view and sheet, and comes back with a post."""
        return Seen.of(self.info, 0 if self.info.plan else self.log.version, self.dispute)

    def missed_by(self, actor: Actor, *subjects: Subject) -> Subject | None:
        """The first of these that has changed since the actor saw the table."""
        return actor.saw.first_change(self.seen, subjects) if actor.saw and subjects else None

    def role_of(self, device: str) -> Role:
        if self.deleted:
            return Role.STRANGER
        if device in self.store.owners or self.info.is_hosted_on(device):
            return Role.HOST
        if device not in self.info.devices:
            return Role.STRANGER
        return Role.PLAYER if self.info.person_on(device) else Role.WATCHER

    def require(self, device: str, least: Role) -> None:
        role = self.role_of(device)
        if self.deleted or Role.STRANGER == role < least:
            raise Missing("guard.no_table")
        if role < least:
            raise Forbidden("guard.host_only" if least is Role.HOST else "guard.sit_first")

    def game(self, number: int) -> GameInfo:
        if (game := self.info.game(number)) is None:
            raise Missing("guard.no_game")
        return game

    def why_closed(self, game: GameInfo) -> Problem | None:
        """Why this game cannot be written to, if it cannot."""
        if self.log_of(game).frozen:
            return Problem("refusal.frozen")
        if game.final or self.info.plan or game.number != self.info.games[-1].number:
            return Problem("refusal.final")
        return None

    def has_played(self, player: Player) -> bool:
        """Whether any of its games names them."""
        return any(player in game.players or player in self.log_of(game).named for game in reversed(self.info.games))
