"""What the story of a Kuku21 game shows."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from ...games.interface import Player
from ...games.kuku21.accounts import Account, accounts, counts
from ...games.kuku21.highlights import highlights
from ...games.kuku21.state import State
from ...tables.log import Log, events_of
from .chart import Chart


class Standing(NamedTuple):
    player: Player
    rank: int | None  # None for someone who left, and so cannot win.
    chips: int
    account: Account
    line: str
    away: str  # The line through the rounds that they sat out.
    column: int | None  # For their face at the end of the line. With none, it shows only while they are followed.
    joined_at: int | None  # The first set of a late arrival.

    def account_lines(self) -> Iterable[tuple[str, int]]:
        return self.account._asdict().items()


class Story:
    def __init__(self, log: Log) -> None:
        self._state: State = log.state
        moves = [(step.events, step.state) for step in log.steps]
        self.counts = counts(log.start, moves)
        self.rounds = sum(count.round > 0 for count in self.counts)
        self.highlights = highlights(log.start, moves)
        totals, chips = accounts(log.start, events_of(log.steps)), self._state.chips
        held = [max(count.chips.values()) for count in self.counts] + [each.start for each in totals.values()]
        self.chart = Chart(len(self.counts), max(held))
        self.bands = self.chart.bands([count.set for count in self.counts[1:]])
        order = sorted(totals, key=lambda player: (player not in self._state.seats, -chips[player]))
        columns = self.chart.face_columns([chips[player] for player in order])
        self.standings = [self._standing(p, totals[p], column) for p, column in zip(order, columns, strict=True)]

    def _standing(self, player: Player, account: Account, column: int | None) -> Standing:
        seats, chips = self._state.seats, self._state.chips
        rank = 1 + sum(chips[other] > chips[player] for other in seats) if player in seats else None
        there = [count.chips.get(player) for count in self.counts]
        # What they held at each count, here or not. A line begins one count early, at what they sat down with.
        held = list(accumulate(there, lambda was, now: was if now is None else now, initial=account.start))[1:]
        first = next(x for x, value in enumerate(there) if value is not None)
        line = [n if set(there[x : x + 2]) != {None} else None for x, n in enumerate(held)]
        away = [n if x >= first and None in there[x : x + 2] else None for x, n in enumerate(held)]
        joined = self.counts[first]
        joined_at = joined.set if joined.round and joined.set > 1 else None
        lines = self.chart.line(line), self.chart.line(away)
        return Standing(player, rank, chips[player], account, *lines, column, joined_at)
