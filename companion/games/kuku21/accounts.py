"""A game's chips looked back on: where each player's went, and how they stood round by round."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..interface import Event, Player
from . import events as ev
from .state import State


class Account(NamedTuple):
    """Payments are negative, so that the fields add up to the chips held."""

    start: int = 0
    fee: int = 0
    penalty: int = 0
    ceremony_paid: int = 0
    ceremony: int = 0
    pot: int = 0
    correction: int = 0


class Count(NamedTuple):
    """The chips after a round, of those who were there. Round 0 is the start, or what came after the last round."""

    move: int
    set: int
    round: int
    chips: dict[Player, int]


def accounts(start: State, events: Iterable[Event]) -> dict[Player, Account]:
    totals = {player: Counter(start=chips) for player, chips in start.chips.items()}
    for event in events:
        if isinstance(event, ev.Joined) and not event.returning:
            totals[event.who] = Counter(start=event.chips)
        elif isinstance(event, ev.Paid):
            if event.payer:
                totals[event.payer]["ceremony_paid" if event.reason == "ceremony" else event.reason] -= event.chips
            if event.payee:
                totals[event.payee][event.reason] += event.chips
    return {player: Account(**total) for player, total in totals.items()}


def counts(start: State, moves: Iterable[tuple[Sequence[Event], State]]) -> list[Count]:
    """From each move's events and the state after it. The last count of each player is what they hold."""
    found = [Count(0, 0, 0, start.chips)]
    counted = before = start

    def count(state: State, round_: int) -> Count:
        # Someone who left in mid-round has still paid towards it.
        there = {p: n for p, n in state.chips.items() if p in state.seats or n != counted.chips.get(p)}
        return Count(state.moves, state.set, round_, there)

    for events, state in moves:
        round_ended = before.round.number and state.round.number != before.round.number
        # The fees alone can end a set, within its first round.
        if round_ended or (not state.round.number and any(isinstance(event, ev.SetStarted) for event in events)):
            found.append(count(state, before.round.number or 1))
            counted = state
        before = state
    if before.chips != counted.chips:
        found.append(count(before, 0))
    return found
