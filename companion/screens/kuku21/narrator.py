"""Kuku21 in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, assert_never

from ...games.interface import Event, Player, Term
from ...games.kuku21 import events as ev
from ...games.kuku21 import moves as m
from ...games.kuku21.state import LAST_PAYING_ROUND
from ...words.narrator import Line
from ...words.voice import Voice

CARDS = {
    m.JESTER: "jester",
    m.LOVERS: "lovers",
    m.HOUSE: "house",
    m.CEREMONY: "ceremony",
    m.CAT: "cat",
    m.HORSE: "horse",
    m.HUMAN: "human",
    m.OWL: "owl",
}
ASKED_RULINGS = {m.LOVERS: "kuku.lovers.asked", m.CAT: "kuku.cat.asked", m.HUMAN: "kuku.human.asked"}
DECK_RULINGS = {
    m.LOVERS: "kuku.lovers.deck",
    m.HOUSE: "kuku.through.deck",
    m.CAT: "kuku.cat.deck",
    m.HORSE: "kuku.through.deck",
    m.HUMAN: "kuku.human.deck",
    m.OWL: "kuku.owl.deck",
}
CAUSE_RULINGS = {"jester": "kuku.jester.received", "cat": "kuku.cat.origin", "lowest": "kuku.showdown"}
# Beyond this many, those who pay a chip each are counted rather than named.
NAMED_PAYERS = 3


def card_name(number: int) -> Term | int:
    return Term(f"kuku21.card.{CARDS[number]}") if number in CARDS else number


def party(player: Player | None) -> Player | Term:
    return player or Term("kuku21.the_pot")


class Kuku21Narrator:
    def tell(self, events: Sequence[Event], say: Voice) -> list[Line]:
        known = [event for event in events if isinstance(event, ev.KukuEvent)]
        return [line for index in range(len(known)) for line in _Telling(known, index, say).lines()]

    def label(self, events: Sequence[Event], say: Voice) -> str:
        # An ask is named by its answer, and an arrival by the set that it came with.
        event = min(events, key=lambda e: (not isinstance(e, ev.SetStarted), isinstance(e, ev.Asked | ev.Shown)))
        match event:
            case ev.WentOut():
                key = "jester" if event.cause == "jester" else "out"
                return say(f"kuku21.label.{key}", who=event.who, round=event.round)
            case ev.SetStarted():
                return say("kuku21.label.SetStarted", set=event.set)
            case ev.Refused() | ev.Discarded():
                return say(f"kuku21.label.{type(event).__name__}", who=event.who, card=card_name(event.card))
            case _:
                return say(f"kuku21.label.{type(event).__name__}", who=getattr(event, "who", ""))

    def standing(self, summary: Mapping[str, Any], say: Voice) -> list[str]:
        chips = sorted(summary["chips"].items(), key=lambda held: -held[1])
        lines = [say("kuku21.standing.chips", who=who, n=n) for who, n in chips]
        lines.append(say("kuku21.standing.chips", who=Term("kuku21.pot"), n=summary["pot"]))
        if summary["winners"]:
            return [say("kuku21.standing.won", who=summary["winners"], n=len(summary["winners"])), *lines]
        if summary["round"]:
            return [say("kuku21.standing.round", set=summary["set"], round=summary["round"]), *lines]
        return [say("kuku21.standing.between_sets", set=summary["set"] + 1), *lines]


class _Telling:
    """One event in words. It looks at its neighbours, so that twelve fees become one instruction."""

    def __init__(self, events: Sequence[ev.KukuEvent], index: int, say: Voice) -> None:
        self.event = events[index]
        self.later = events[index + 1 :]
        self.say = say

    def line(self, key: str, rule: str | None = None, /, *, todo: bool = False, **facts: object) -> Line:
        return Line(self.say(f"kuku21.event.{key}", **facts), todo, rule)

    def consequences(self) -> Iterator[ev.Paid | ev.CouldNotPay | ev.DroppedOut]:
        for event in self.later:
            if not isinstance(event, ev.Paid | ev.CouldNotPay | ev.DroppedOut):
                return
            yield event

    def lines(self) -> Iterator[Line]:
        match event := self.event:
            case ev.SetStarted():
                yield self.line("set_started", "kuku.set", set=event.set)
                yield from self.one_chip_each("fee", "all", "kuku.fee", None)
            case ev.CeremonyClaimed():
                yield self.line("ceremony", "kuku.ceremony.claim", who=event.who)
                among = "living" if event.living_only else "all"
                yield from self.one_chip_each("gift", among, "kuku.ceremony.payers", event.who)
            case ev.WentOut():
                yield from self.outs(event)
            case ev.Paid(reason="correction"):
                note = self.say("kuku21.event.note", note=event.note) if event.note else ""
                facts = {"payer": party(event.payer), "payee": party(event.payee), "n": event.chips, "note": note}
                yield self.line("correction", "kuku.mistake", todo=True, **facts)
            case ev.Paid() | ev.DroppedOut():
                return
            case ev.CouldNotPay():
                yield self.line("could_not_pay", "kuku.cannot_pay", todo=True, who=event.who, n=event.owed)
            case ev.RoundStarted():
                yield self.line("round_started", "kuku.dealer", who=event.dealer, round=event.round)
            case ev.Revived():
                yield self.line("revived", "kuku.all_out", todo=True, who=event.who)
            case ev.SetEnded():
                key, rule = ("set_won", "kuku.pot") if event.survivor else ("carried_over", "kuku.all_out")
                yield self.line(key, rule, todo=True, who=event.survivor, n=event.pot)
            case ev.GameEnded():
                key = "game_won" if len(event.winners) == 1 else "game_shared"
                yield self.line(key, "kuku.goal", who=event.winners, n=event.chips)
            case ev.DealerChanged() | ev.Joined() | ev.Left() | ev.Reseated() | ev.OptionsChanged() | ev.Overruled():
                yield from self.arrangement(event)
            case _:
                yield from self.cards(event)

    def one_chip_each(self, key: str, among: str, rule: str, payee: Player | None) -> Iterator[Line]:
        results = list(self.consequences())
        payers = [event.payer for event in results if isinstance(event, ev.Paid)]
        if len(payers) > NAMED_PAYERS:
            among += "" if len(payers) == len(results) else "_able"
            yield self.line(f"{key}_{among}", rule, todo=True, n=len(payers), to=payee)
        elif payers:
            yield self.line(f"{key}_named", rule, todo=True, who=payers, n=len(payers), to=payee)

    def outs(self, event: ev.WentOut) -> Iterator[Line]:
        rule = CAUSE_RULINGS.get(event.cause)
        cause = self.say("kuku21.event.jester_received", who=event.who) if event.cause == "jester" else ""
        if cause:
            yield Line(cause, rule=rule)
        if event.round > LAST_PAYING_ROUND:
            yield self.line("dropped_out", "kuku.drop_out", todo=True, who=event.who, n=len(event.who))
            return
        paid = {e.payer: e.chips for e in self.consequences() if isinstance(e, ev.Paid)}
        if in_full := [who for who in event.who if paid.get(who) == event.round]:
            yield self.line(
                "penalty", rule or "kuku.penalty", todo=True, who=in_full, n=len(in_full), chips=event.round
            )
        for who in event.who:
            if who not in in_full:
                key = "part_penalty" if who in paid else "no_penalty"
                yield self.line(key, "kuku.cannot_pay", todo=who in paid, who=who, n=paid.get(who))

    def cards(self, event: ev.CardEvent) -> Iterator[Line]:
        match event:
            case ev.Stayed():
                yield self.line("stayed", "kuku.turn", who=event.who)
            case ev.Asked():
                if not self.later:
                    yield self.line("asked" if event.of else "asked_deck", "kuku.turn", who=event.who, of=event.of)
            case ev.Swapped(other=None):
                key, card = ("drew_card", card_name(event.card)) if event.card else ("drew", None)
                rule = "kuku.jester.deck" if event.card == m.JESTER else "kuku.deck"
                yield self.line(key, rule, who=event.who, card=card)
            case ev.Swapped():
                yield self.line("swapped", "kuku.turn", who=event.who, other=event.other)
            case ev.Refused():
                rule = ASKED_RULINGS[event.card]
                yield self.line("refused", rule, who=event.who, asker=event.asker, card=card_name(event.card))
            case ev.PassedOn():
                key = "through" if event.to else "through_to_deck"
                yield self.line(key, "kuku.through.asked", who=event.who, to=event.to)
            case ev.Discarded():
                key = "draw_again" if event.card in (m.HOUSE, m.HORSE) else "no_swap"
                yield self.line(key, DECK_RULINGS[event.card], todo=True, who=event.who, card=card_name(event.card))
            case ev.CatStruck():
                key = "cat_path" if len(event.path) > 1 else "cat_own"
                yield self.line(key, "kuku.cat.origin", who=event.path[0], path=self.say.join(event.path, " → "))
                if event.already_out:
                    yield self.line("cat_missed", "kuku.cat.origin", who=event.path[0])
            case ev.OwlCalled():
                yield self.line("owl", "kuku.owl.call", todo=True, who=event.who)
            case ev.Shown():
                cards = [self.say("kuku21.event.shown_card", who=who, card=n) for who, n in event.cards.items()]
                if event.strongest:
                    yield self.line("strongest", "kuku.jester.deck", who=event.strongest)
                yield self.line("shown", "kuku.showdown", cards=cards)
            case _:
                assert_never(event)

    def arrangement(self, event: ev.TableEvent) -> Iterator[Line]:
        match event:
            case ev.DealerChanged():
                yield self.line("dealer_changed", "kuku.dealer", who=event.who)
            case ev.Joined():
                key = "returned" if event.returning else "joined"
                yield self.line(key, "kuku.come_and_go", todo=True, who=event.who, after=event.after, n=event.chips)
            case ev.Left():
                yield self.line("left", "kuku.come_and_go", who=event.who, n=event.chips)
            case ev.Reseated():
                yield self.line("reseated", "kuku.turn", order=self.say.join(event.order, " → "))
            case ev.OptionsChanged():
                for option, value in event.options.items():
                    title, choice = Term(f"kuku21.option.{option}.title"), Term(f"kuku21.option.{option}.{value}")
                    yield self.line("option", "kuku.options", option=title, value=choice)
            case ev.Overruled():
                yield self.line("overruled_last" if event.last_set else "overruled", "kuku.mistake", who=event.alive)
            case _:
                assert_never(event)


NARRATOR = Kuku21Narrator()
