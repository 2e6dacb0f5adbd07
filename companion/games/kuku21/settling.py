"""Settling up: getting from one spread of the chips to another in few hand-overs."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ..interface import Player
from .ledger import Party
from .state import State


class HandOver(NamedTuple):
    payer: Party
    payee: Party
    chips: int


def holdings(state: State) -> dict[Party, int]:
    """Leavers and the pot included."""
    held: dict[Party, int] = dict(state.chips.items())
    return held | {None: state.pot}


def stacks_due(before: State, after: State) -> dict[Player, int]:
    """What each latecomer takes from the box on the way from one state to another. Negative is put back."""
    late = before.late_stacks | after.late_stacks
    return {p: due for p in late if (due := after.late_stacks.get(p, 0) - before.late_stacks.get(p, 0))}


def owed(before: State, after: State) -> dict[Party, int]:
    """What each party gains from the others on that way, which adds up to nothing."""
    gains = Counter(holdings(after))
    gains.subtract(holdings(before))
    for player, chips in stacks_due(before, after).items():
        gains[player] -= chips
    return dict(gains)


def settle(now: Mapping[Party, int], wanted: Mapping[Party, int]) -> list[HandOver]:
    """At most one fewer than the parties who are out of step, and nobody both gives and takes."""
    over = {party: now.get(party, 0) - wanted.get(party, 0) for party in {**wanted, **now}}
    spare = {party: chips for party, chips in over.items() if chips > 0}
    short = {party: -chips for party, chips in over.items() if chips < 0}
    hand_overs = []
    while spare:
        # An exact match clears two parties at once.
        matches = ((payer, payee) for payer in spare for payee in short if spare[payer] == short[payee])
        payer, payee = next(matches, (max(spare, key=spare.__getitem__), max(short, key=short.__getitem__)))
        chips = min(spare[payer], short[payee])
        hand_overs.append(HandOver(payer, payee, chips))
        for side, party in ((spare, payer), (short, payee)):
            side[party] -= chips
            if not side[party]:
                del side[party]
    return hand_overs
