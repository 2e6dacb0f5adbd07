"""The ledger: every chip movement, under its set and round."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ..interface import Event, Player
from . import events as ev

Party = Player | None  # None is the pot.


class Payment(NamedTuple):
    """A payment, and what each side held after it."""

    move: int
    paid: ev.Paid
    payer_has: int
    payee_has: int


@dataclass
class LedgerRound:
    """One round. Round 0 holds what was done after its set had ended."""

    dealer: Player | None = None
    lines: list[Payment] = field(default_factory=list)
    notes: list[ev.DroppedOut | ev.CouldNotPay | ev.Revived | ev.Joined | ev.Left | ev.Overruled] = field(
        default_factory=list
    )
    moves: list[int] = field(default_factory=list)  # The numbers of the moves made in it.

    @property
    def bundles(self) -> list[list[Payment]]:
        """The lines, with the fees of a set together, and likewise the payments for each Ceremony."""

        def occasion(line: Payment) -> object:
            return (line.move, line.paid.reason) if line.paid.reason in ("fee", "ceremony") else line

        return [list(lines) for _, lines in groupby(self.lines, occasion)]


def ledger(
    moves: Iterable[tuple[int, Sequence[Event]]], opening: Mapping[Party, int]
) -> dict[int, dict[int, LedgerRound]]:
    """Pages by set and round, from each move's number and events. Begin at the start of the game or of a set."""
    sets: dict[int, dict[int, LedgerRound]] = {}
    held = Counter(opening)
    set_, round_ = 0, 0

    def page() -> LedgerRound:
        return sets.setdefault(set_, {}).setdefault(round_, LedgerRound())

    for number, events in moves:
        if round_:
            page().moves.append(number)
        for event in events:
            match event:
                case ev.SetStarted():
                    set_, round_ = event.set, 1
                case ev.RoundStarted():
                    round_ = event.round
                    page().dealer = event.dealer
                case ev.DealerChanged() if round_:
                    page().dealer = event.who
                case ev.Paid():
                    held[event.payer] -= event.chips
                    held[event.payee] += event.chips
                    # The pot is won after the set has ended, but belongs to its last round.
                    paid_in = sets.setdefault(event.set, {}).setdefault(event.round, LedgerRound())
                    paid_in.lines.append(Payment(number, event, held[event.payer], held[event.payee]))
                case ev.Joined():
                    held[event.who] = event.chips
                    page().notes.append(event)
                case ev.DroppedOut() | ev.CouldNotPay() | ev.Revived() | ev.Left() | ev.Overruled():
                    page().notes.append(event)
                case ev.SetEnded() | ev.GameEnded():
                    round_ = 0
    return sets
