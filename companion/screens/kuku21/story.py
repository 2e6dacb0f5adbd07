"""What the story of a Kuku21 game shows."""

from collections.abc import Iterable
from typing import NamedTuple

from ...games.interface import Player
from ...games.kuku21.accounts import Account, accounts, counts
from ...games.kuku21.state import State
from ...tables.log import Log, events_of
from .chart import Chart, Plot


class Standing(NamedTuple):
    player: Player
    rank: int | None  # None for someone who left, and so cannot win.
    chips: int
    account: Account
    plot: Plot
    lowest: int
    highest: int
    joined_at: int | None  # The first set of a late arrival.

    def account_lines(self) -> Iterable[tuple[str, int]]:
        return self.account._asdict().items()


class Story:
    def __init__(self, log: Log) -> None:
        self._state: State = log.state
        self.counts = counts(log.start, ((step.events, step.state) for step in log.steps))
        self.rounds = sum(count.round > 0 for count in self.counts)
        totals = accounts(log.start, events_of(log.steps))
        held = [max(count.chips.values()) for count in self.counts] + [each.start for each in totals.values()]
        self.chart = Chart(len(self.counts), max(held))
        self.dividers = self.chart.dividers([x for x, count in enumerate(self.counts) if count.round == 1])
        standings = [self._standing(player, account) for player, account in totals.items()]
        self.standings = sorted(standings, key=lambda each: (each.rank is None, -each.chips))

    def _standing(self, player: Player, account: Account) -> Standing:
        seats, chips = self._state.seats, self._state.chips
        rank = 1 + sum(chips[other] > chips[player] for other in seats) if player in seats else None
        series = [count.chips.get(player) for count in self.counts]
        held = [account.start, *(value for value in series if value is not None)]
        first = next(count for count in self.counts if player in count.chips)
        joined_at = first.set if first.round and first.set > 1 else None
        return Standing(player, rank, chips[player], account, self.chart.plot(series), min(held), max(held), joined_at)
