"""Telling when a second phone is logging what another already has, perhaps in other words."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ...games.interface import Event
from ...games.kuku21 import events as ev
from ...games.kuku21 import moves as m
from ...games.kuku21.state import State
from ...tables.log import Entry


class _Charges(NamedTuple):
    occasions: set[Hashable]  # Who was out, and who held a Ceremony.
    payments: set[Hashable]
    by_hand: set[Hashable]  # Those of the payments that were corrections, which can stand for any other.

    def overlap(self, other: "_Charges") -> bool:
        return bool(self.occasions & other.occasions or self.by_hand & other.payments or self.payments & other.by_hand)


def already_charged(recent: Iterator[Entry], now: Entry) -> list[Entry]:
    """Those of the `recent` taps, from other phones, that charged for something that `now` charges for again.

    People do go out twice running. So it looks no further back than the last round that this phone ended.
    """
    latest = next(recent, None)
    if not latest or _follows_from_turns(latest.steps[-1].state, now):
        return []
    charges, found, caught_up = _charges(now), [], False
    if not any(charges):
        return []
    for entry in chain([latest], recent):
        if entry.kind == "moves" and any(map(_ends_round, entry.events)):
            if caught_up:
                break
            caught_up = entry.device == now.device
        if entry.device != now.device and charges.overlap(_charges(entry)):
            found.append(entry)
    return found[::-1]


def _follows_from_turns(state: State, now: Entry) -> bool:
    """Whether the turns logged in the round in play led to this, so that it cannot be about an earlier one."""
    if state.round.fresh or state.phase in ("between_sets", "results") or isinstance(now.steps[0].move, m.Adjust):
        return False
    return state.phase == "showdown" or not isinstance(now.steps[0].move, m.Outs)


def _ends_round(event: Event) -> bool:
    return isinstance(event, ev.RoundStarted | ev.SetEnded)


def _charges(entry: Entry) -> _Charges:
    charges = _Charges(set(), set(), set())
    for event in _own_events(entry):
        if isinstance(event, ev.WentOut):
            charges.occasions.update(("out", who) for who in event.who)
        elif isinstance(event, ev.CeremonyClaimed):
            charges.occasions.add(("ceremony", event.who))
        elif isinstance(event, ev.Paid):
            charges.payments.add(payment := (event.payer, event.payee, event.chips))
            if event.reason == "correction":
                charges.by_hand.add(payment)
    return charges


def _own_events(entry: Entry) -> Iterable[Event]:
    """An amendment also holds the later moves, which it only plays again."""
    for step in entry.steps:
        if isinstance(step.move, m.ChangeOptions):
            return
        yield from step.events
        if any(map(_ends_round, step.events)):
            return
