"""Who pays what, in words. People who must do the same thing share one instruction."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...games.interface import Player
from ...games.kuku21 import events as ev
from ...games.kuku21.state import FEE, LAST_PAYING_ROUND
from ...words.narrator import Line
from ...words.voice import Voice
from .lines import MOST_NAMED, line, line_of_several

CAUSE_RULINGS = {"jester": "kuku.jester.received", "cat": "kuku.cat.origin", "lowest": "kuku.showdown"}


class Payments:
    """What one event cost, read from the events that follow it."""

    def __init__(self, later: Sequence[ev.KukuEvent], say: Voice, *, beside_seats: bool = False) -> None:
        results = list(takewhile(lambda event: isinstance(event, ev.Paid | ev.CouldNotPay | ev.DroppedOut), later))
        self.paid = {event.payer: event.chips for event in results if isinstance(event, ev.Paid)}
        self.short = [event for event in results if isinstance(event, ev.CouldNotPay)]
        self.following = later[len(results)] if len(results) < len(later) else None
        self.say, self.beside_seats = say, beside_seats

    def several(self, key: str, rule: str, who: Sequence[Player], *, todo: bool, **facts: object) -> Line:
        return line_of_several(self.say, key, rule, who, beside_seats=self.beside_seats, todo=todo, **facts)

    def one_chip_each(self, key: str, among: str, rule: str, payee: Player | None) -> Iterator[Line]:
        if len(self.paid) > MOST_NAMED:
            among += "_able" if self.short else ""
            yield line(self.say, f"{key}_{among}", rule, todo=True, n=len(self.paid), to=payee)
        elif self.paid:
            yield line(self.say, f"{key}_named", rule, todo=True, who=list(self.paid), n=len(self.paid), to=payee)
        yield from self.failures(FEE)

    def outs(self, event: ev.WentOut) -> Iterator[Line]:
        say, rule = self.say, CAUSE_RULINGS.get(event.cause)
        cat = "cat_" if self.beside_seats and event.cause == "cat" else ""
        if event.cause == "jester":
            yield line(say, "jester_received", rule, who=event.who)
        if event.round > LAST_PAYING_ROUND:
            # A survival card that would be turned straight back can stay as it is.
            turn_card = not isinstance(self.following, ev.SetEnded | ev.Revived)
            key = f"{cat}dropped_out" if turn_card else "dropped_last"
            yield self.several(key, "kuku.drop_out", event.who, todo=turn_card)
            return
        for chips in range(event.round, -1, -1):
            if who := [player for player in event.who if self.paid.get(player, 0) == chips]:
                key = f"{cat}penalty" if chips == event.round else "part_penalty" if chips else "no_penalty"
                ruling = (rule or "kuku.penalty") if chips == event.round else "kuku.cannot_pay"
                yield self.several(key, ruling, who, todo=chips > 0, chips=chips)
        yield from self.failures(event.round)

    def failures(self, owed: int) -> Iterator[Line]:
        dropping = [event.who for event in self.short if not event.already_dropped]
        if gone := [event.who for event in self.short if event.already_dropped]:
            key = "nor_could_pay" if dropping else "dropped_could_not_pay"
            yield self.several(key, "kuku.cannot_pay", gone, todo=not dropping)
        if dropping:
            todo = not isinstance(self.following, ev.SetEnded | ev.GameEnded)
            yield self.several("could_not_pay", "kuku.cannot_pay", dropping, todo=todo, chips=owed)
