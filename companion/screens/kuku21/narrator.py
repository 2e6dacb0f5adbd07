"""Kuku21 in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, assert_never

from ...games.interface import Event, Player, Term
from ...games.kuku21 import events as ev
from ...games.kuku21 import moves as m
from ...words.narrator import Line
from ...words.voice import Voice
from .lines import MOST_NAMED, line, line_of_several
from .payments import Payments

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


def card_name(number: int) -> Term | int:
    return Term(f"kuku21.card.{CARDS[number]}") if number in CARDS else number


def party(player: Player | None) -> Player | Term:
    return player or Term("kuku21.the_pot")


class Kuku21Narrator:
    def tell(self, events: Sequence[Event], say: Voice, *, beside_seats: bool = False) -> list[Line]:
        """`beside_seats` is for the live table, where room is short and the seats show who."""
        known = [event for event in events if isinstance(event, ev.KukuEvent)]
        return [told for index in range(len(known)) for told in _Telling(known, index, say, beside_seats).lines()]

    def label(self, events: Sequence[Event], say: Voice) -> str:
        return _label(events, say)

    def standing(self, summary: Mapping[str, Any], say: Voice) -> list[str]:
        chips = sorted(summary["chips"].items(), key=lambda held: -held[1])
        lines = [say("kuku21.standing.chips", who=who, n=n) for who, n in chips]
        lines.append(say("kuku21.standing.chips", who=Term("kuku21.pot"), n=summary["pot"]))
        if summary["winners"]:
            return [say("kuku21.standing.won", who=summary["winners"], n=len(summary["winners"])), *lines]
        if summary["round"]:
            return [say("kuku21.standing.round", set=summary["set"], round=summary["round"]), *lines]
        return [say("kuku21.standing.between_sets", set=summary["set"] + 1), *lines]


def _label(events: Sequence[Event], say: Voice) -> str:
    # An ask is named by its answer, and an arrival by the set that it came with.
    event = min(events, key=lambda e: (not isinstance(e, ev.SetStarted), isinstance(e, ev.Asked | ev.Shown)))
    match event:
        case ev.WentOut():
            key = "jester" if event.cause == "jester" else "out" if len(event.who) <= MOST_NAMED else "outs"
            return say(f"kuku21.label.{key}", who=event.who, n=len(event.who), round=event.round)
        case ev.SetStarted():
            return say("kuku21.label.SetStarted", set=event.set)
        case ev.Refused() | ev.Discarded():
            return say(f"kuku21.label.{type(event).__name__}", who=event.who, card=card_name(event.card))
        case _:
            return say(f"kuku21.label.{type(event).__name__}", who=getattr(event, "who", ""))


class _Telling:
    """One event in words. It looks at its neighbours, so that twelve fees become one instruction."""

    def __init__(self, events: Sequence[ev.KukuEvent], index: int, say: Voice, beside_seats: bool) -> None:
        self.event = events[index]
        self.earlier, self.later = events[:index], events[index + 1 :]
        self.say, self.beside_seats = say, beside_seats

    def payments(self) -> Payments:
        return Payments(self.later, self.say, beside_seats=self.beside_seats)

    def several(self, key: str, rule: str, who: Sequence[Player], *, todo: bool = False, **facts: object) -> Line:
        return line_of_several(self.say, key, rule, who, beside_seats=self.beside_seats, todo=todo, **facts)

    def line(self, key: str, rule: str | None = None, /, *, todo: bool = False, **facts: object) -> Line:
        return line(self.say, key, rule, todo=todo, **facts)

    def lines(self) -> Iterator[Line]:
        match event := self.event:
            case ev.SetStarted():
                yield self.line("set_started", "kuku.set", set=event.set)
                yield from self.payments().one_chip_each("fee", "all", "kuku.fee", None)
            case ev.CeremonyClaimed():
                yield self.line("ceremony", "kuku.ceremony.claim", who=event.who)
                among = "living" if event.living_only else "all"
                yield from self.payments().one_chip_each("gift", among, "kuku.ceremony.payers", event.who)
            case ev.WentOut():
                yield from self.payments().outs(event)
            case ev.Paid(reason="correction"):
                why = Term("recount.title") if event.recount else event.note
                note = self.say("kuku21.event.note", note=why) if why else ""
                facts = {"payer": party(event.payer), "payee": party(event.payee), "n": event.chips, "note": note}
                yield self.line("correction", "kuku.mistake", todo=not event.recount, **facts)
            case ev.Paid() | ev.CouldNotPay() | ev.DroppedOut():
                return
            case ev.RoundStarted():
                key = "round_started" if event.round > 1 else "first_deal"
                yield self.line(key, "kuku.dealer", todo=True, who=event.dealer, round=event.round)
            case ev.Revived():
                yield self.several("revived", "kuku.all_out", event.who, todo=True)
            case ev.SetEnded():
                key, rule = ("set_won", "kuku.pot") if event.survivor else ("carried_over", "kuku.all_out")
                yield self.line(key, rule, todo=True, who=event.survivor, n=event.pot)
            case ev.GameEnded():
                key = "game_won" if len(event.winners) == 1 else "game_shared"
                yield self.several(key, "kuku.goal", event.winners, todo=self.beside_seats, n=event.chips)
            case ev.DealerChanged() | ev.Joined() | ev.Left() | ev.Reseated() | ev.OptionsChanged() | ev.Overruled():
                yield from self.arrangement(event)
            case _:
                yield from self.cards(event)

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
                yield from self.cat(event)
            case ev.OwlCalled():
                yield self.line("owl", "kuku.owl.call", todo=True, who=event.who)
            case ev.Shown():
                cards = [self.say("kuku21.event.shown_card", who=who, card=n) for who, n in event.cards.items()]
                if event.strongest:
                    yield self.line("strongest", "kuku.jester.deck", who=event.strongest)
                yield self.line("shown", "kuku.showdown", cards=cards)
            case _:
                assert_never(event)

    def cat(self, event: ev.CatStruck) -> Iterator[Line]:
        rule, who = "kuku.cat.origin", event.path[0]
        if len(event.path) > 1:
            yield self.line("cat_path", rule, who=who, path=self.say.join(event.path, " → "))
        elif event.already_out or not self.beside_seats:  # Or else the instruction says whose card it was.
            yield self.line("cat_own", rule, who=who)
        if event.already_out:
            yield self.line("cat_missed", rule, todo=self.beside_seats, who=who)

    def arrangement(self, event: ev.TableEvent) -> Iterator[Line]:
        match event:
            case ev.DealerChanged():
                yield self.line("dealer_changed", "kuku.dealer", who=event.who)
            case ev.Joined():
                yield from self.arrival(event)
            case ev.Left():
                yield self.line("left", "kuku.come_and_go", who=event.who, n=event.chips)
            case ev.Reseated():
                yield self.line("reseated", "kuku.turn", order=self.say.join(event.order, " → "))
            case ev.OptionsChanged():
                for option, value in event.options.items():
                    title, choice = Term(f"kuku21.option.{option}.title"), Term(f"kuku21.option.{option}.{value}")
                    if option == "sets":
                        limit = self.say("length.limit" if value else "length.unlimited", n=value)
                        yield Line(limit, rule="kuku.length")
                    else:
                        yield self.line("option", "kuku.options", option=title, value=choice)
            case ev.Overruled():
                yield self.line("overruled_last" if event.last_set else "overruled", "kuku.mistake", who=event.alive)
            case _:
                assert_never(event)

    def arrival(self, event: ev.Joined) -> Iterator[Line]:
        """Several who come together are told once, since the ring shows where they sit."""

        def alike(events: Sequence[ev.KukuEvent]) -> list[Player]:
            joins = [other for other in events if isinstance(other, ev.Joined) and other.returning == event.returning]
            return [other.who for other in joins if event.returning or other.chips == event.chips]

        if alike(self.earlier):
            return
        key, rule = "returned" if event.returning else "joined", "kuku.come_and_go"
        if others := alike(self.later):
            yield self.line(f"several_{key}", rule, todo=not event.returning, who=[event.who, *others], n=event.chips)
        else:
            yield self.line(key, rule, todo=True, who=event.who, after=event.after, n=event.chips)


NARRATOR = Kuku21Narrator()
