"""The ledger: every chip movement, under its set and round."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..interface import Event, Player
from . import events as ev


@dataclass
class Page:
    """One round. Round 0 holds what was done after its set had ended."""

    dealer: Player | None = None
    lines: list[ev.Paid] = field(default_factory=list)
    outs: list[Player] = field(default_factory=list)
    dropped: list[Player] = field(default_factory=list)
    short: list[Player] = field(default_factory=list)  # Those who could not pay.
    moves: list[int] = field(default_factory=list)  # The numbers of the moves made in it.


def ledger(moves: Iterable[tuple[int, Sequence[Event]]]) -> dict[int, dict[int, Page]]:
    """Pages by set and round, from each move's number and events."""
    sets: dict[int, dict[int, Page]] = {}
    set_, round_ = 0, 0

    def page(set_: int, round_: int) -> Page:
        return sets.setdefault(set_, {}).setdefault(round_, Page())

    for number, events in moves:
        if round_:
            page(set_, round_).moves.append(number)
        for event in events:
            match event:
                case ev.SetStarted():
                    set_, round_ = event.set, 1
                case ev.RoundStarted():
                    round_ = event.round
                    page(set_, round_).dealer = event.dealer
                case ev.DealerChanged() if round_:
                    page(set_, round_).dealer = event.who
                case ev.Paid():
                    page(event.set, event.round).lines.append(event)
                case ev.WentOut():
                    page(set_, round_).outs += event.who
                case ev.DroppedOut():
                    page(set_, round_).dropped.append(event.who)
                case ev.CouldNotPay():
                    page(set_, round_).short.append(event.who)
                case ev.SetEnded() | ev.GameEnded():
                    round_ = 0
    return sets
