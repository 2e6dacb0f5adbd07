"""What the story of a Kuku21 game shows."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from ...games.interface import Player
from ...games.kuku21 import events as ev
from ...games.kuku21.accounts import Account, accounts, counts
from ...games.kuku21.highlights import highlights
from ...games.kuku21.lessons import Choice, against_the_tips, turn_of_the_chips
from ...games.kuku21.state import State
from ...tables.log import Log, events_of
from ...words.voice import Voice
from . import ring, tracing
from .chart import Chart
from .position import Position
from .seats import Seat, seats_of

MOST_MOMENTS = 3


class Moment(NamedTuple):
    """One that mattered. `kind` names its words."""

    move: int
    kind: str
    who: tuple[Player, ...]
    n: int  # Their chips, or their card.
    set: int
    round: int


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
        self.moments = self._that_mattered(list(against_the_tips(log.start, moves)))
        totals, chips = accounts(log.start, events_of(log.steps)), self._state.chips
        held = [max(count.chips.values()) for count in self.counts] + [each.start for each in totals.values()]
        self.chart = Chart(len(self.counts), max(held))
        self.bands = self.chart.bands([count.set for count in self.counts[1:]])
        order = sorted(totals, key=lambda player: (player not in self._state.seats, -chips[player]))
        columns = self.chart.face_columns([chips[player] for player in order])
        self.standings = [self._standing(p, totals[p], column) for p, column in zip(order, columns, strict=True)]

    def _that_mattered(self, choices: list[Choice]) -> list[Moment]:
        """The turn of the chips, and the latest choices to learn from, in the order played."""
        leaders, found = self._state.leaders, []
        if count := turn_of_the_chips(self.counts, leaders):
            found.append(Moment(count.move, "turned", leaders, count.chips[leaders[0]], count.set, count.round))
        found += [Moment(each.move, each.kind, (each.who,), each.card, each.set, each.round) for each in choices[::-1]]
        return sorted(found[:MOST_MOMENTS])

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


class Replayed:
    """The table just after one move, as `ring.html` draws it."""

    def __init__(
        self, log: Log, moves: int, changes: Mapping[Player | None, int], faces: Mapping[Player, int], say: Voice
    ) -> None:
        self._state: State = log.state_after(moves)
        self._events = log.steps[moves - 1].events if moves else ()
        self._changes, self._faces, self.say = changes, faces, say
        self.position = Position.of(self._state)
        self.controls = self._state.phase
        # Nobody has the turn in a round of which only the result was logged.
        following = log.steps[moves].events if moves < len(log.steps) else ()
        has_turns = any(isinstance(event, ev.CardEvent) and not isinstance(event, ev.Shown) for event in following)
        self.by_turns = has_turns and self._state.waiting_for is not None

    def sides(self, say: Voice, columns: int) -> list[tuple[Seat, ...]]:
        return ring.sides(seats_of(self._state, self._changes, self._faces, say, columns, by_turns=self.by_turns))

    def arrows(self) -> list[ring.Arrow]:
        asking = tracing.request_arrow(self._state) if self.by_turns and self._state.phase != "turn" else []
        return asking + tracing.cat_arrow(self._state.seats, self._events)

    def flights(self) -> str:
        return ""
