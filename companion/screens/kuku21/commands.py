"""Kuku21's own commands."""

from typing import Any

from msgspec.structs import replace

from ...games.interface import Problem
from ...games.kuku21 import KUKU21
from ...games.kuku21 import moves as m
from ...play.command import Actor, Announcement, Change, Command
from ...play.moves import Amend, InGame, Play, open_log
from ...play.table import Table
from ...tables.refusals import Missing
from .chips import DEALT_OUT, REAL_CHIPS, dealing_out_now, has_real_chips


class CallLastSet(InGame):
    """Call a set the last, or play on after it. It names the set, so it stays good while rounds go by."""

    set: int
    is_last: bool

    def apply(self, table: Table, actor: Actor) -> Change:
        if table.info.game_id != KUKU21.id:
            raise Missing("guard.no_page")
        log = open_log(table)
        state = log.state
        if state.phase == "over" or self.set != state.set_at_hand:
            raise Problem("length.set_ended", set=self.set)
        if self.is_last == (0 < state.options.sets <= self.set):
            return Change(table.info)
        agreed: int = log.start.options.sets
        change = m.ChangeOptions(m.OptionChanges(sets=self.set if self.is_last else agreed if agreed > self.set else 0))
        # Options change only between rounds. The limit matters only once a round has ended, so it can be
        # slipped in at this round's deal without altering anything that has happened since.
        keep = len(log.steps)
        while KUKU21.check(log.state_after(keep), change):
            keep -= 1
        since: list[Any] = [step.move for step in log.steps[keep:]]
        return (Amend(keep, [change, *since]) if since else Play([change])).apply(table, actor)


class ChooseChips(Command):
    """Real chips, or the phone. Real ones are dealt out from the ledger as it now stands."""

    real: bool

    def apply(self, table: Table, actor: Actor) -> Change:
        info = table.info
        if self.real == has_real_chips(info):
            return Change(info)
        settings = info.settings | {REAL_CHIPS: self.real}
        if info.games:
            settings[DEALT_OUT] = dealing_out_now(info, table.log_of(info.games[-1]))
        word = Announcement("chips.now_real" if self.real else "chips.now_phone", {})
        return Change(replace(info, settings=settings), announcement=None if info.plan else word)
