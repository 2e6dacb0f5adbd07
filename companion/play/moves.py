"""Commands that add an entry to a game's log: moves, an amendment, undo and redo."""

import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from ..games.interface import Contradiction, Move, Problem
from ..tables import limits
from ..tables.consequences import info_following
from ..tables.info import TableInfo
from ..tables.log import Entry, Kind, Log, events_of
from ..tables.refusals import AlreadyLogged, Dispute, Disputed, Stale
from ..tables.seen import Subject
from .command import Actor, Announcement, Change, Command
from .table import Table

LOGGED_LATELY_SECONDS = 45
LOGGED_LATELY_ENTRIES = 90  # More than people can tap in that time.

# Given the recent entries and a new one, those that already hold some of it.
LooksLogged = Callable[[Iterator[Entry], Entry], Sequence[Entry]]


class InGame(Command):
    """It is meant for the game that was on the sender's screen, and no other."""

    @property
    def depends_on(self) -> tuple[Subject, ...]:
        return ("stage",)

    def is_done(self, table: Table, actor: Actor) -> bool:
        return False

    def refusal(self, table: Table, actor: Actor, missed: Subject) -> Problem:
        return Problem("refusal.other_game") if missed == "stage" else super().refusal(table, actor, missed)


class Logging(InGame):
    """It is meant for the log as the sender saw it, too."""

    @property
    def depends_on(self) -> tuple[Subject, ...]:
        # Dropping a dispute leaves the log as it was, so the version cannot show that another phone did.
        return ("stage", "log", "dispute") if self.settles_dispute else ("stage", "log")

    @property
    def settles_dispute(self) -> bool:
        return False

    def is_same_as(self, entry: Entry, table: Table) -> bool:
        raise NotImplementedError

    def is_done(self, table: Table, actor: Actor) -> bool:
        if table.missed_by(actor, "stage"):
            return False
        missed = _entries_missed(table, actor)
        # One that has since been taken back is no success. In a memory game, matching an old entry would confirm it.
        stands = len(missed) == 1 or (not table.info.games[-1].secret and all(each.kind == "moves" for each in missed))
        if not (missed and stands and self.is_same_as(missed[0], table)):
            return False
        # The news has moved on, so a quiet success would look like a tap that was lost.
        if len(missed) > 1:
            raise AlreadyLogged(missed[:1])
        return True

    def refusal(self, table: Table, actor: Actor, missed: Subject) -> Problem:
        if missed != "log":
            return super().refusal(table, actor, missed)
        entries = _entries_missed(table, actor)
        return Stale(entries[-1:] if table.info.games[-1].secret else entries)


def _entries_missed(table: Table, actor: Actor) -> list[Entry]:
    return table.log.entries[actor.saw.version :] if actor.saw and table.info.games else []


class Play(Logging):
    """One tap, which may hold several moves."""

    moves: Sequence[Move]
    looks_logged: LooksLogged | None = None
    counted: bool = True  # False for a stop that leaves the game out of the league.

    @property
    def settles_dispute(self) -> bool:
        return any(move.force for move in self.moves)

    def is_same_as(self, entry: Entry, table: Table) -> bool:
        was_counted = entry.post != table.info.games[-1].left_out_by
        return entry.kind == "moves" and entry.moves == list(self.moves) and was_counted == self.counted

    def apply(self, table: Table, actor: Actor) -> Change:
        if not self.moves:  # A form in which nothing was changed.
            return Change(table.info)
        log = open_log(table)
        try:
            entry = _entry("moves", actor)._replace(steps=log.try_moves(self.moves), keep=len(log.steps))
        except Contradiction as contradiction:
            forced = tuple(replace(move, force=True) for move in self.moves)
            dispute = Dispute(forced, events_of(log.try_moves(forced)), contradiction, not table.info.games[-1].secret)
            if log.game.from_memory:
                return disputing(table.info, dispute)
            raise Disputed(dispute) from contradiction
        if self.looks_logged and (earlier := self.looks_logged(_logged_lately(log, entry.at), entry)):
            raise AlreadyLogged(earlier)
        return _adding(entry, log, table.info if self.counted else table.info.with_last_game(left_out_by=entry.post))


def _logged_lately(log: Log, now: float) -> Iterator[Entry]:
    """The recent entries that still stand, newest first."""
    latest = islice(reversed(log.done), LOGGED_LATELY_ENTRIES)
    return (change.entry for change in latest if now - change.entry.at < LOGGED_LATELY_SECONDS)


def disputing(info: TableInfo, dispute: Dispute) -> Change:
    """Word of it is stored, and outlasts it: for anyone who was on another page, and across a restart."""
    word = "dispute.was_explained" if dispute.explained else "dispute.was_raised"
    return Change(replace(info, dispute_word=word), announcement=Announcement(word, {}), dispute=dispute)


class Amend(Logging):
    """Replace everything after the first `keep` moves, as one entry."""

    keep: int
    moves: Sequence[Move]
    kind: Kind = "amend"

    def is_same_as(self, entry: Entry, table: Table) -> bool:
        return entry.kind == self.kind and entry.moves == list(self.moves)

    def apply(self, table: Table, actor: Actor) -> Change:
        log = open_log(table)
        entry = _entry(self.kind, actor)._replace(steps=log.try_moves(self.moves, self.keep), keep=self.keep)
        return _adding(entry, log, table.info)


class Undo(Logging):
    """Take back the last tap, or every tap since just before move `back_to`."""

    back_to: int | None = None

    @property
    def settles_dispute(self) -> bool:
        return self.back_to is not None

    def is_same_as(self, entry: Entry, table: Table) -> bool:
        if entry.kind != "undo" or self.back_to is None:
            return entry.kind == "undo" and entry.times == 1
        return len(table.log.steps) < self.back_to <= table.log.undone[-1].entry.steps[-1].number

    def apply(self, table: Table, actor: Actor) -> Change:
        log = open_log(table)
        times = 1 if self.back_to is None else log.taps_back_to(self.back_to)
        if not 0 < times <= len(log.done):
            raise Problem("refusal.nothing_to_undo")
        return _adding(_entry("undo", actor)._replace(times=times), log, table.info)


class Redo(Logging):
    def is_same_as(self, entry: Entry, table: Table) -> bool:
        return entry.kind == "redo"

    def apply(self, table: Table, actor: Actor) -> Change:
        log = open_log(table)
        if not log.undone:
            raise Problem("refusal.nothing_to_redo")
        return _adding(_entry("redo", actor), log, table.info)


def open_log(table: Table) -> Log:
    """The latest game's, if it can be written to."""
    if not table.info.games:
        raise Problem("refusal.other_game")
    if closed := table.why_closed(table.info.games[-1]):
        raise closed
    return table.log


def _entry(kind: Kind, actor: Actor) -> Entry:
    return Entry(kind, secrets.token_hex(8), actor.device, time.time())


def _adding(entry: Entry, log: Log, info: TableInfo) -> Change:
    is_full = log.version >= limits.ENTRIES_IN_A_GAME or entry.keep + len(entry.steps) > log.game.max_moves
    # However full the log, the game can still be stopped.
    if is_full and entry.moves != [log.game.stop]:
        raise Problem("limit.moves", n=log.game.max_moves)
    return Change(info_following(info, log, entry), (entry,))
