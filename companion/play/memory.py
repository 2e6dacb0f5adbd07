"""Commands that open a memory game's log: notes, a dispute's reasons, and the review. The whole table is told."""

from ..games import GAMES
from ..games.interface import Problem, Term
from ..tables.refusals import Outdated
from ..tables.seen import Subject
from .command import Actor, Announcement, Change, Command
from .moves import InGame, disputing
from .table import Table


def _done_by(table: Table, actor: Actor, key: str) -> Announcement:
    return Announcement(key, {"who": table.info.person_on(actor.device) or Term("memory.host")})


class SetNotes(InGame):
    on: bool

    def apply(self, table: Table, actor: Actor) -> Change:
        info = table.info
        if info.plan or info.games[-1].final or not GAMES[info.game_id].from_memory:
            raise Problem("refusal.sheet_gone")
        if self.on == info.games[-1].notes:
            return Change(info)
        told = _done_by(table, actor, "memory.notes_on" if self.on else "memory.notes_off")
        # An open dispute stays open, and says as much as the log now does.
        dispute = table.dispute and table.dispute._replace(explained=self.on)
        return Change(info.with_last_game(notes=self.on), announcement=told, dispute=dispute)


class SettleDispute(Command):
    """Ask why an entry does not fit, or let it go."""

    asks_why: bool = False

    @property
    def depends_on(self) -> tuple[Subject, ...]:
        return ("dispute", "log")

    def is_done(self, table: Table, actor: Actor) -> bool:
        """Two phones may both let it go. Any other ending is not what this one asked for."""
        return not (self.asks_why or table.dispute or table.missed_by(actor, "stage", "log"))

    def apply(self, table: Table, actor: Actor) -> Change:
        if not self.asks_why:
            return Change(table.info, dispute=None)
        if table.dispute is None:
            raise Outdated("outdated.dispute")
        return disputing(table.info, table.dispute._replace(explained=True))


class OpenReview(Command):
    """Once the log has been seen the game cannot fairly go on, so its ending can no longer be taken back."""

    number: int

    def apply(self, table: Table, actor: Actor) -> Change:
        info, game = table.info, table.game(self.number)
        if game.final or not GAMES[game.game].from_memory:
            return Change(info)
        if game.winners is None and not table.log_of(game).frozen:
            raise Problem("table.not_over")
        final = info.with_game(game.number, final=True)
        if info.plan or game is not info.games[-1]:
            return Change(final)
        if table.missed_by(actor, "log"):
            raise Outdated("outdated.log")
        return Change(final, announcement=_done_by(table, actor, "memory.final"))
