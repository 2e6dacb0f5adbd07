"""In words: what the table must do to get from one state of Kuku21 to another."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from ...games.interface import Player, Term
from ...games.kuku21.ledger import Party
from ...games.kuku21.settling import HandOver, settle, stacks_due
from ...games.kuku21.state import State
from ...words.narrator import Line
from ...words.voice import Voice
from .lines import MOST_NAMED
from .narrator import party

# More hand-overs than this are easier to follow, and shorter to say, as one trip through the pot.
MOST_SENTENCES = 2


def chips_between(before: State, after: State, gains: Mapping[Party, int], say: Voice) -> list[str]:
    """Sentences to follow in order. A latecomer's stack comes out of the box first, or goes back last."""
    due = stacks_due(before, after).items()
    return [
        *(say("amend.from_box", who=who, chips=chips) for who, chips in due if chips > 0),
        *chips_owed(gains, {*after.seats, *dict(due)}, say),
        *(say("amend.to_box", who=who, chips=-chips) for who, chips in due if chips < 0),
    ]


def chips_owed(gains: Mapping[Party, int], seats: Collection[Player], say: Voice) -> list[str]:
    direct = _hand_overs(settle({}, gains), seats, say)
    return direct if len(direct) <= MOST_SENTENCES else list(_through_the_pot(gains, seats, say))


def _hand_overs(moves: Sequence[HandOver], seats: Collection[Player], say: Voice) -> list[str]:
    """Like amounts to or from one party are told together, so that a Ceremony is one instruction."""
    givers = Counter((move.payee, move.chips) for move in moves if move.payer)
    gifts: defaultdict[tuple[Party, int], list[Player]] = defaultdict(list)
    shares: defaultdict[tuple[Party, int], list[Player]] = defaultdict(list)
    for payer, payee, chips in moves:
        if payer and (payee is None or givers[payee, chips] > 1):
            gifts[payee, chips].append(payer)
        elif payee:
            shares[payer, chips].append(payee)

    def sentence(key: str, one: Party, several: list[Player], chips: int) -> str:
        if len(several) > MOST_NAMED and {one, *several} - {None} == set(seats):
            key += "_everyone" if key == "gift" and one is None else "_all"
        return say(f"amend.{key}", one=party(one), who=several, n=len(several), chips=chips)

    return [
        *(sentence("gift", payee, payers, chips) for (payee, chips), payers in gifts.items()),
        *(sentence("share" if one else "from_pot", one, payees, chips) for (one, chips), payees in shares.items()),
    ]


def _through_the_pot(gains: Mapping[Party, int], seats: Collection[Player], say: Voice) -> Iterator[str]:
    alike = _by_amount(gains)
    # Those left to last need no names, if nobody at the table is left out.
    last = min((chips for chips in alike if chips > 0), default=max(alike))
    rest = len(alike[last]) > MOST_NAMED and {p for group in alike.values() for p in group} == set(seats)
    for key, sign in (("into_pot", -1), ("out_of_pot", 1)):
        parts = [
            _amount("amend.amount_rest" if rest and n == last else "amend.amount", alike[n], abs(n), say)
            for n in sorted(alike, key=abs, reverse=True)
            if n * sign > 0
        ]
        if parts:
            yield say(f"amend.{key}", amounts=_amounts(parts, say))


def deal_out(state: State, say: Voice) -> str:
    """Leavers get their stacks too, since they may come back."""
    alike = _by_amount(state.chips)
    commonest = max(alike, key=lambda chips: len(alike[chips]), default=0)
    # A crowd needs no names, if nobody at the table is left out.
    is_crowd = len(alike.get(commonest, ())) > MOST_NAMED and all(state.chips.values())
    rest = alike.pop(commonest) if is_crowd and set(alike[commonest]) <= set(state.seats) else []
    parts = [_amount("amend.amount", alike[chips], chips, say) for chips in sorted(alike, reverse=True)]
    if rest:
        parts.append(_amount("amend.amount_rest" if alike else "chips.everyone", rest, commonest, say))
    if state.pot:
        parts.append(_amount("amend.amount", [party(None)], state.pot, say))
    return say("chips.deal_out", amounts=_amounts(parts, say))


def gains_and_losses(gains: Mapping[Party, int], say: Voice) -> list[str]:
    """One sentence, or none if nothing changes."""
    alike = _by_amount(gains)
    groups = [*((alike[chips], chips) for chips in sorted(alike, reverse=True)), (party(None), gains.get(None))]
    parts = [say("chips.change", who=who, chips=f"{chips:+}".replace("-", "−")) for who, chips in groups if chips]
    return [say("chips.changes", amounts=_amounts(parts, say))] if parts else []


def _by_amount(amounts: Mapping[Party, int] | Mapping[Player, int]) -> dict[int, list[Player]]:
    alike: dict[int, list[Player]] = {}
    for player, chips in amounts.items():
        if player and chips:
            alike.setdefault(chips, []).append(player)
    return alike


def _amount(key: str, who: Sequence[Player | Term], chips: int, say: Voice) -> str:
    return say(key, who=who, n=len(who), chips=chips)


def _amounts(parts: Sequence[str], say: Voice) -> str:
    return say.join(parts, say.plain("amend.between_amounts"))


def survival_cards(earlier: Collection[State], now: State, say: Voice) -> list[Line]:
    """Says how the cards should lie, so it is right for a table that is at any of the `earlier` states."""
    turned = {player for state in earlier for player in _dropped(state) ^ _dropped(now)} & set(now.seats)
    if not turned or now.phase == "over":
        return []
    if len(turned) > MOST_NAMED or not now.round.number:
        return every_survival_card(now, say)
    back, out = now.in_seat_order(turned - _dropped(now)), now.in_seat_order(turned & _dropped(now))
    turns = (("alive", back), ("dropped", out))
    return [Line(say(f"amend.{key}", who=who, n=len(who)), todo=True) for key, who in turns if who]


def every_survival_card(now: State, say: Voice) -> list[Line]:
    """Right however they lie. After a set the news says to turn them all back anyway."""
    if now.set and not now.round.number:
        return []
    if not (dropped := now.in_seat_order(_dropped(now))):
        return [Line(say("amend.all_alive"), todo=True)]
    key, who = ("only_dropped", dropped) if len(dropped) <= len(now.alive) else ("only_alive", now.alive)
    return [Line(say(f"amend.{key}", who=who, n=len(who)), todo=True)]


def _dropped(state: State) -> set[Player]:
    return set(state.seats) - set(state.alive) if state.round.number else set()


def standing(before: State, after: State, say: Voice) -> Iterator[Line]:
    """What an amendment changes, other than chips."""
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
        yield from survival_cards([before], after, say)
    if before.last_set != after.last_set:
        yield Line(say("amend.last_set" if after.last_set else "amend.not_last_set"))
    if before.dealer != after.dealer:
        yield Line(say("amend.dealer", who=after.dealer))
