"""Kuku21: I hold this, and ask someone holding that, or draw that."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import ValidationError

from ...games.codec import parse, parse_options
from ...games.interface import Move, Player
from ...games.kuku21 import KUKU21
from ...games.kuku21 import moves as m
from ...rulebook.cards import CardRules, cards
from ...rulebook.rulings import TableOptions, books
from ...rulebook.what_if import AKI, BEN, CHIE, DAN, Branch, Forecast, Holding, Pick, Trial


class Kuku21WhatIf:
    def picks(self, options: TableOptions | None) -> tuple[Pick, ...]:
        slugs = tuple(cards()[KUKU21.id])
        return (
            Pick("mine", "card", slugs, "jester"),
            Pick("card", "card", slugs, "cat"),
            Pick("how", "how", ("ask", "draw"), "ask"),
        )

    def answer(self, chosen: Mapping[str, str], options: TableOptions | None) -> Forecast:
        mine, other = cards()[KUKU21.id][chosen["mine"]], cards()[KUKU21.id][chosen["card"]]
        asking = chosen["how"] == "ask"
        branches = list((_asking if asking else _drawing)(mine, other, options))
        if mine.number == m.OWL:
            calling = _Round(mine, other, options, dealer=CHIE)
            calling.attempt(m.Owl(AKI))
            branches.append(Branch("call", tuple(calling.outcomes)))
        return Forecast(branches, list(_cited(mine, other, asking)))


def _cited(mine: CardRules, other: CardRules, asking: bool) -> Iterator[str]:
    on_other = other.rulings_when("asked" if asking else "deck") or other.rulings_when("swapped")
    if asking and mine.number == other.number == m.JESTER:
        yield "kuku.jester.both"
    yield on_other[0]
    if "kuku.optional" in on_other:
        yield "kuku.optional"
    if mine.number == m.CEREMONY:
        yield "kuku.ceremony.safe"


class _Round(Trial):
    """Round 1, at Aki's turn. With `second_hand`, Aki's card has just come from Dan."""

    def __init__(
        self,
        mine: CardRules,
        other: CardRules,
        options: TableOptions | None,
        *,
        dealer: Player,
        second_hand: bool = False,
    ) -> None:
        # With the usual chips, so that nobody's failure to pay clouds the answer.
        settings: Any = parse_options(KUKU21, {name: v for name, v in (options or {}).items() if name != "chips"})
        super().__init__(KUKU21, KUKU21.start((DAN, AKI, BEN, CHIE), dealer, settings))
        self.mine, self.other = mine, other
        self.set_up(m.StartSet())
        while (who := self.state.waiting_for) != AKI:
            self.set_up(*([m.Ask(DAN), m.Accept(AKI)] if second_hand and who == DAN else [m.Stay(who)]))
        self.my_card = self.state.round.card_of(AKI)

    def branch(self, name: str, *players: Player) -> Branch:
        """Claim any Ceremony, once the swap is settled, and see who is left holding what."""
        if self.mine.number == m.CEREMONY and self.state.phase not in ("answer", "draw"):
            self.attempt(m.Ceremony(AKI))
        round_ = self.state.round
        held = {who: self.mine if round_.card_of(who) == self.my_card else self.other for who in players}
        holdings = tuple(Holding(who, held[who] if who in round_.playing else None) for who in players)
        return Branch(name, tuple(self.outcomes), holdings)


def _answer_with(card: CardRules) -> Move | None:
    """Ben's way not to swap, if the game has a move for this card."""
    for do in ("refuse", "through") if card.number else ():
        with suppress(ValidationError):
            move: Move = parse({"do": do, "by": BEN, "card": card.number}, KUKU21.moves)
            return move
    return None


def _asking(mine: CardRules, other: CardRules, options: TableOptions | None) -> Iterator[Branch]:
    if effect := _answer_with(other):
        table = _Round(mine, other, options, dealer=CHIE)
        table.attempt(m.Ask(AKI), effect)
        if mine.number == m.JESTER and isinstance(effect, m.Refuse):
            table.attempt(m.Jester((BEN,)))
        yield table.branch("effect", AKI, BEN)
    if effect and _may_be_second_hand(mine, other):
        table = _Round(mine, other, options, dealer=CHIE, second_hand=True)
        table.attempt(m.Ask(AKI), effect)
        yield table.branch("second_hand", AKI, DAN)

    table = _Round(mine, other, options, dealer=CHIE)
    table.set_up(m.Ask(AKI))
    if other.number == m.OWL:
        table.attempt(m.Owl(BEN))
    table.attempt(m.Accept(BEN))
    if receivers := tuple(who for who, card in ((AKI, other), (BEN, mine)) if card.number == m.JESTER):
        table.attempt(m.Jester(receivers))
    if other.number == m.CEREMONY:
        table.attempt(m.Ceremony(BEN))
    yield table.branch("waived" if effect else "happens", AKI, BEN)


def _drawing(mine: CardRules, other: CardRules, options: TableOptions | None) -> Iterator[Branch]:
    variants: dict[str, TableOptions | None] = {"happens": options}
    if other.number == m.OWL and options is None:
        variants = {value: {"deck_owl": value} for value in books()[KUKU21.id].options["deck_owl"].values}
    draw = m.Ask(AKI), m.Draw(AKI, other.number)
    for name, variant in variants.items():
        table = _Round(mine, other, variant, dealer=AKI)
        table.attempt(*draw)
        if other.number == m.JESTER:
            table.attempt(m.Jester((AKI,)))
        yield table.branch(name, AKI)
        if other.number == m.JESTER:
            table.outcomes.clear()
            table.attempt(m.Show({AKI: m.JESTER, BEN: 4, CHIE: 9, DAN: 15}))
            yield Branch("showdown", tuple(table.outcomes))
    if _may_be_second_hand(mine, other):
        table = _Round(mine, other, options, dealer=AKI, second_hand=True)
        table.attempt(*draw)
        yield table.branch("second_hand", AKI, DAN)


def _may_be_second_hand(mine: CardRules, other: CardRules) -> bool:
    """Only the Cat cares where a card came from, and a Jester would have put Aki out on arrival."""
    return other.number == m.CAT and mine.number != m.JESTER
