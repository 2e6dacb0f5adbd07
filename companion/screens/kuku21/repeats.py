"""Telling when a second phone is logging what another already has, perhaps in other words."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from ...games.kuku21 import events as ev
from ...games.kuku21.settling import net_payments
from ...tables.log import Entry


def already_charged(recent: Sequence[Entry], now: Entry) -> list[Entry]:
    """Those of the `recent` taps, from other phones, that charged for something that `now` charges for again.

    A slow phone is describing the round that has just ended, or the one in play. Anything older, and anything
    that this phone has itself moved on from, is an honest repeat: people do go out twice running.
    """
    charges = set(_charges(now))
    if not charges or any(isinstance(event, ev.Asked | ev.Swapped | ev.Refused | ev.Discarded) for event in now.events):
        return []
    found, rounds_ended = [], 0
    for entry in reversed(recent):
        ends_round = entry.kind == "moves" and any(isinstance(e, ev.RoundStarted | ev.SetEnded) for e in entry.events)
        rounds_ended += ends_round
        if rounds_ended > 1 or (ends_round and entry.device == now.device):
            break
        if entry.device != now.device and charges.intersection(_charges(entry)):
            found.append(entry)
    return found[::-1]


def _charges(entry: Entry) -> Iterator[Hashable]:
    for event in entry.events:
        if isinstance(event, ev.WentOut):
            yield from (("out", who) for who in event.who)
        elif isinstance(event, ev.CeremonyClaimed):
            yield "ceremony", event.who
