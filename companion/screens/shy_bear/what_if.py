"""Shy Bear: a card, how it came out, and the edition."""

from collections.abc import Mapping

from ...games.codec import parse_options
from ...games.interface import Illegal, Player
from ...games.shy_bear import SHY_BEAR
from ...games.shy_bear import moves as m
from ...games.shy_bear.cards import CARDS, SWAP_CARDS, Card
from ...rulebook.cards import cards
from ...rulebook.rulings import TableOptions, books
from ...rulebook.what_if import AKI, BEN, CHIE, DAN, Branch, Forecast, Pick, Trial

# The tables at which a card does different things. The others have one.
TABLES = {
    "acorn": ("happens", "last_card"),
    "chestnut": ("empty_hands", "full_hands"),
    "honey": ("full_hands", "short_hands"),
}


class ShyBearWhatIf:
    def picks(self, options: TableOptions | None) -> tuple[Pick, ...]:
        edition = books()[SHY_BEAR.id].options["edition"]
        return (
            Pick("card", "card", CARDS, "insect"),
            Pick("edition", "option", tuple(edition.values), str(edition.chosen(options))),
            Pick("how", "how", ("hit", "used", "opened"), "hit"),
        )

    def answer(self, chosen: Mapping[str, str], options: TableOptions | None) -> Forecast:
        card, how = next(card for card in CARDS if card == chosen["card"]), chosen["how"]
        settings = {**(options or {}), "edition": chosen["edition"]}
        if how == "opened":
            return Forecast([_Table(card, how, settings).play("happens")], ["bear.guess.wrong"])
        branches = [_Table(card, how, settings).play(name) for name in TABLES.get(card, ("happens",))]
        if isinstance(branches[0].outcomes[0], Illegal):
            branches = [branches[0]._replace(name="happens")]
        situation = "hit" if how == "hit" else "swap" if card in SWAP_CARDS else "shown"
        cited = cards()[SHY_BEAR.id][card].rulings_when(situation)[:1]
        return Forecast(branches, [*cited, *([] if card in SWAP_CARDS else [f"bear.edition.{chosen['edition']}"])])


class _Table(Trial):
    """Aki holds the card. Whoever brings it out sits first, and Dan last."""

    def __init__(self, card: Card, how: str, options: TableOptions) -> None:
        self.card, self.how = card, how
        self.options = parse_options(SHY_BEAR, options)
        self.second, self.unheld = [other for other in SWAP_CARDS if other != card][:2]
        self.seats: tuple[Player, ...] = (BEN, AKI, CHIE, DAN) if how == "hit" else (AKI, BEN, CHIE, DAN)
        if card in (*SWAP_CARDS, "insect"):
            self.seats = self.seats[:3]  # Three players leave spare cards face down.
        super().__init__(SHY_BEAR, SHY_BEAR.start(self.seats, self.seats[0], self.options))

    def play(self, name: str) -> Branch:
        self.arrange(name)
        if self.attempt(self.first_move()):
            self.follow_up()
        return Branch(name, tuple(self.outcomes))

    def arrange(self, name: str) -> None:
        if name == "last_card":
            self.state = SHY_BEAR.start(self.seats, DAN, self.options)
            self.set_up(m.Ask(DAN, AKI, self.second, hit=True))
        if name in ("short_hands", "empty_hands"):
            self.set_up(*map(self.miss, self.seats))
        if name == "empty_hands":
            self.set_up(*(m.Recover(who, "known") for who in self.seats[:2]), self.miss(CHIE), self.miss(DAN))

    def miss(self, who: Player) -> m.Ask:
        return m.Ask(who, AKI if who == BEN else BEN, self.unheld, hit=False)

    def first_move(self) -> m.TurnMove:
        if self.how == "hit":
            return m.Ask(BEN, AKI, self.card, hit=True)
        if self.how == "opened":
            return m.Guess(AKI, self.unheld, right=False)
        return m.Swap(AKI, m.Place(table=1), self.card) if self.card in SWAP_CARDS else m.Reveal(AKI, self.card)

    def follow_up(self) -> None:
        layout = self.state.layout
        if layout.phase == "open":
            self.attempt(m.Open(AKI, (self.card, self.second)))
        elif layout.looking == (AKI, "grapes"):
            self.attempt(m.Look(AKI, hands=(BEN, CHIE)))
        elif layout.looking:
            self.attempt(m.Look(AKI, places=(m.Place(table=1), m.Place(table=2))))
