"""Commands that set a game up, start it, and start another."""

import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ..games import GAMES
from ..games.interface import Player, Problem, Term
from ..tables import lobby, seating
from ..tables.refusals import Outdated
from ..tables.seen import Subject
from .command import Actor, Announcement, Change, Command
from .table import Table


class SetUp(Command):
    """Any of the next game, its options and its first player."""

    game: str | None = None
    options: Mapping[str, Any] | None = None
    first: str | None = None

    @property
    def depends_on(self) -> tuple[Subject, ...]:
        chosen: dict[Subject, object] = {"options": self.options, "first": self.first}
        return ("stage", "game", *(subject for subject, choice in chosen.items() if choice))

    def is_done(self, table: Table, actor: Actor) -> bool:
        # Options that were chosen for one game are never taken for the other's.
        return (self.game is not None or not table.missed_by(actor, "game")) and super().is_done(table, actor)

    def apply(self, table: Table, actor: Actor) -> Change:
        info = lobby.choose_game(table.info, self.game or table.info.game_id)
        if self.options:
            info = lobby.choose_options(info, self.options)
        return Change(lobby.choose_first(info, seating.known(info, self.first)) if self.first else info)


class DrawFirst(Command):
    @property
    def depends_on(self) -> tuple[Subject, ...]:
        return ("stage", "game", "people", "first")

    def apply(self, table: Table, actor: Actor) -> Change:
        if not table.info.playing:
            return Change(table.info)
        info = lobby.choose_first(table.info, secrets.choice(table.info.playing))
        told = Announcement("notice.drawn", {"who": info.first, "role": Term(f"{info.game_id}.first")})
        return Change(info, announcement=told)


class ChoosePlayers(Command):
    playing: Sequence[str]

    @property
    def depends_on(self) -> tuple[Subject, ...]:
        return ("stage", "game", "people")

    def apply(self, table: Table, actor: Actor) -> Change:
        return Change(lobby.choose_players(table.info, self.playing))


class SetHeadcount(Command):
    count: int

    @property
    def depends_on(self) -> tuple[Subject, ...]:
        return ("stage", "game")

    def apply(self, table: Table, actor: Actor) -> Change:
        if not table.info.plan:
            raise Outdated("table.already_started")
        return Change(seating.set_headcount(table.info, self.count))


class ChooseOrder(Command):
    tapped: Sequence[str]

    @property
    def depends_on(self) -> tuple[Subject, ...]:
        return ("stage", "people")

    def apply(self, table: Table, actor: Actor) -> Change:
        # Someone who has since gone is passed over here, and the change of people is then what the sender is told.
        return Change(lobby.choose_order(table.info, [Player(p) for p in self.tapped if p in table.info.people]))


class Start(Command):
    @property
    def depends_on(self) -> tuple[Subject, ...]:
        return ("stage", "game", "people", "options", "first")

    def is_done(self, table: Table, actor: Actor) -> bool:
        """Another phone was quicker, which is a success only if it started the same game."""
        if table.info.plan or not actor.saw:
            return False
        return actor.saw.game == table.info.games_started - 1 and not table.missed_by(actor, *self.depends_on[1:])

    def refusal(self, table: Table, actor: Actor, missed: Subject) -> Problem:
        return super().refusal(table, actor, missed) if table.info.plan else Outdated("table.already_started")

    def apply(self, table: Table, actor: Actor) -> Change:
        return Change(lobby.start(table.info, time.time()))


class Again(Command):
    """After a game: a rematch at once, or the lobby first."""

    to_lobby: bool = False

    @property
    def depends_on(self) -> tuple[Subject, ...]:
        return ("stage", "log")

    def is_done(self, table: Table, actor: Actor) -> bool:
        info = table.info
        left = [game.number for game in (info.games[-1:] if info.plan else info.games[-2:-1])]
        return actor.saw is not None and self.to_lobby == bool(info.plan) and left == [actor.saw.game]

    def apply(self, table: Table, actor: Actor) -> Change:
        if table.info.plan:
            raise Outdated("outdated.stage")
        if table.info.games[-1].winners is None and not table.log.frozen:
            raise Problem("table.not_over")
        info = lobby.plan_another(table.info, table.log)
        at_once = not self.to_lobby and len(info.playing) in GAMES[info.game_id].seats
        return Change(lobby.start(info, time.time()) if at_once else info)


class Unstart(Command):
    """Take back the start of a game in which no move stands."""

    @property
    def depends_on(self) -> tuple[Subject, ...]:
        return ("stage", "log")

    def is_done(self, table: Table, actor: Actor) -> bool:
        return bool(table.info.plan and actor.saw and table.info.games_started == actor.saw.game - 1)

    def apply(self, table: Table, actor: Actor) -> Change:
        if table.info.plan:
            raise Outdated("outdated.stage")
        if table.log.steps:
            raise Problem("table.already_started")
        return Change(lobby.unstart(table.info))


class BackToLastGame(Command):
    @property
    def depends_on(self) -> tuple[Subject, ...]:
        return ("stage",)

    def is_done(self, table: Table, actor: Actor) -> bool:
        return bool(actor.saw and actor.saw.game == table.info.games_started) and super().is_done(table, actor)

    def apply(self, table: Table, actor: Actor) -> Change:
        if not table.info.games:
            raise Outdated("outdated.stage")
        return Change(replace(table.info, plan=None, walkthrough=None))


class TurnWalkthrough(Command):
    """From step `at` to step `to` of `steps`, where 0 is the lobby. A tap on a step that has gone moves nothing."""

    at: int
    to: int
    steps: int

    def apply(self, table: Table, actor: Actor) -> Change:
        info = table.info
        if not info.plan:
            raise Problem("table.already_started")
        if self.to > 0 and self.at != min(info.walkthrough or 0, self.steps):
            return Change(info)
        return Change(replace(info, walkthrough=min(max(self.to, 0), self.steps) or None))


class SetCoach(Command):
    on: bool

    def apply(self, table: Table, actor: Actor) -> Change:
        return Change(replace(table.info, coached=self.on, walkthrough=None))


class SetFinish(Command):
    at: float | None

    def apply(self, table: Table, actor: Actor) -> Change:
        return Change(replace(table.info, finish_by=self.at))


class ChooseSetting(Command):
    """One that a game's screen has, for how it is logged or shown. The rules never read it."""

    name: str
    value: str | bool

    def apply(self, table: Table, actor: Actor) -> Change:
        return Change(replace(table.info, settings=table.info.settings | {self.name: self.value}))
