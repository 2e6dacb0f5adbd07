"""In words: what the table must do to get from one state of Kuku21 to another."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from ...games.interface import Player
from ...games.kuku21.ledger import Party
from ...games.kuku21.settling import HandOver, holdings, settle
from ...games.kuku21.state import State
from ...words.narrator import Line
from ...words.voice import Voice
from .narrator import NAMED_PAYERS, party


def differences(before: State, after: State, say: Voice) -> list[Line]:
    chips = hand_overs(settle(holdings(before), holdings(after)), after.seats, say)
    return [*(chips or [Line(say("amend.no_chips"))]), *_standing(before, after, say)]


def taking_back(before: State, after: State, say: Voice) -> list[Line]:
    """For an undo, where the screen itself shows the round and the dealer."""
    lines = hand_overs(settle(holdings(before), holdings(after)), after.seats, say)
    if before.alive and (back := [p for p in after.alive if p in before.seats and p not in before.alive]):
        lines.append(Line(say("amend.alive", who=back, n=len(back)), todo=True))
    if after.phase == "over":
        lines.append(Line(say("amend.winners", who=after.leaders)))
    return lines


def hand_overs(moves: Sequence[HandOver], seats: Collection[Player], say: Voice) -> list[Line]:
    """Like amounts to or from one party are told together, so that a Ceremony is one instruction."""
    givers = Counter((move.payee, move.chips) for move in moves if move.payer)
    gifts: defaultdict[tuple[Party, int], list[Player]] = defaultdict(list)
    shares: defaultdict[tuple[Party, int], list[Player]] = defaultdict(list)
    for payer, payee, chips in moves:
        if payer and (payee is None or givers[payee, chips] > 1):
            gifts[payee, chips].append(payer)
        elif payee:
            shares[payer, chips].append(payee)

    def line(key: str, one: Party, several: list[Player], chips: int) -> Line:
        if one and len(several) > NAMED_PAYERS and {one, *several} == set(seats):
            key += "_all"
        return Line(say(f"amend.{key}", one=party(one), who=several, n=len(several), chips=chips), todo=True)

    return [
        *(line("gift", payee, payers, chips) for (payee, chips), payers in gifts.items()),
        *(line("share" if payer else "from_pot", payer, payees, chips) for (payer, chips), payees in shares.items()),
    ]


def _standing(before: State, after: State, say: Voice) -> Iterator[Line]:
    if after.phase == "over":
        if before.phase != "over" or before.leaders != after.leaders:
            yield Line(say("amend.winners", who=after.leaders))
        return
    if not after.round.number:
        if before.round.number or before.phase == "over":
            yield Line(say("amend.between_sets", set=after.set + 1))
    elif (before.set, before.round.number) != (after.set, after.round.number):
        yield Line(say("amend.goes_on", set=after.set, round=after.round.number, who=after.alive), todo=True)
    else:
        if back := [player for player in after.alive if player not in before.alive]:
            yield Line(say("amend.alive", who=back, n=len(back)), todo=True)
        if dropped := [player for player in before.alive if player not in after.alive]:
            yield Line(say("kuku21.event.dropped_out", who=dropped, n=len(dropped)), todo=True)
    if before.last_set != after.last_set:
        yield Line(say("amend.last_set" if after.last_set else "amend.not_last_set"))
    if before.dealer != after.dealer:
        yield Line(say("kuku21.event.dealer_changed", who=after.dealer))
