"""Kuku21's own commands."""

from typing import Any

from ...games.interface import Problem
from ...games.kuku21 import KUKU21
from ...games.kuku21 import moves as m
from ...play.command import Actor, Change
from ...play.moves import Amend, InGame, Play, open_log
from ...play.table import Table
from ...tables.refusals import Missing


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
