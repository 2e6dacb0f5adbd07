"""Shy Bear on the screen. Every control is made from the layout alone, so none can leak a deduction."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from flask import request

from ...games.interface import Illegal, Move, Player, Problem, Term
from ...games.shy_bear import events as ev
from ...games.shy_bear import moves as m
from ...games.shy_bear.cards import CARDS, Card, card_name
from ...games.shy_bear.state import Layout, Spot, State
from ...web.views.screen import Offer, Screen
from ...words.narrator import Line
from .drawing import Drawing, draw
from .narrator import NARRATOR
from .review import Review
from .what_if import ShyBearWhatIf

SETUP_RULES = {2: "bear.setup.two", 3: "bear.setup.three", 4: "bear.setup.four"}


class Target(NamedTuple):
    """A seat or a pile that can be tapped: it logs `offer`, or else opens `sheet`."""

    id: str
    tag: str | None  # What a tap does. None where it only explains why not.
    sheet: str = ""
    query: Mapping[str, str] = {}  # For the sheet.
    offer: Offer | None = None


Targets = dict[Player | Spot, Target]


def _id_of(choice: Player | m.Place) -> str:
    if isinstance(choice, Player):
        return choice
    return f"{choice.of}-{choice.facing}" if choice.of else f"spare-{choice.table}"


class ShyBearScreen(Screen):
    picture = "shy_bear/cards/bear.svg"
    cards = CARDS
    table_styles = ("shy_bear/table.css",)
    board_styles = ("shy_bear/table.css", "shy_bear/board.css")
    narrator = NARRATOR
    what_if = ShyBearWhatIf()
    moved_files: ClassVar = {
        "cards/shy_bear/": "shy_bear/cards/",
        "css/shy_bear.css": "shy_bear/table.css",
        "css/board-shy_bear.css": "shy_bear/board.css",
        "css/shy_bear_review.css": "shy_bear/review.css",
    }
    _state: State

    @staticmethod
    def lobby_options(players: int) -> tuple[str, ...]:
        return ("edition", "last_player") if players == 2 else ("edition",)

    @staticmethod
    def turn_order(options: Mapping[str, Any]) -> str:
        return "lobby.to_the_right" if options.get("direction") == "counter_clockwise" else "lobby.to_the_left"

    def title(self) -> str:
        return self.say(f"shy_bear.option.edition.{self.info.options.get('edition', 'original')}")

    def news(self) -> list[Line]:
        if self._log.entries:
            return super().news()
        return [Line(self.say(f"shy_bear.table.lay_out_{len(self.layout.players)}"), todo=True)]

    def review(self) -> Review:
        return Review(self.info, self._log, self.say)

    # The picture.

    @property
    def layout(self) -> Layout:
        return self._state.layout

    @property
    def setup_rule(self) -> str:
        return SETUP_RULES[len(self.layout.players)]

    def drawing(self) -> Drawing:
        last = self._log.steps[self.moves - 1].events if self.moves else ()
        return draw(self.layout, next((e.card for e in last if isinstance(e, ev.Guessed) and e.right), None))

    def as_dealt(self) -> Drawing:
        return draw(self._log.start.layout)

    @staticmethod
    def card_names(cards: Iterable[Card]) -> list[Term]:
        return [card_name(card) for card in cards]

    # What may be done.

    @property
    def by(self) -> Player:
        return self.layout.waiting_for or self.layout.turn

    @property
    def controls(self) -> str:
        """Which controls to show."""
        layout = self.layout
        if layout.looking:
            return layout.looking[1]
        if layout.phase == "turn" and not layout.hand(self.by):
            return "last_turn" if layout.statuses[self.by] == "last_chance" else "no_hand"
        return layout.phase

    @property
    def moment(self) -> str:
        return self.controls if self.layout.phase == "turn" else self.layout.phase

    @property
    def hidden_cards(self) -> list[Card]:
        return [card for card in CARDS if not self.layout.is_face_up(card)]

    def _check(self, move: Move) -> Illegal | None:
        return self.game.check(self._state, move)

    def why_not_ask(self, of: Player) -> Illegal | None:
        return self._check(m.Ask(self.by, of, self.hidden_cards[0], hit=False))

    def answers(self, of: Player) -> list[str]:
        """What `of` may reply, as `read_form` knows it."""
        card = self.hidden_cards[0]
        hits = {"hit": m.Ask(self.by, of, card, True), "hit_upright": m.Ask(self.by, of, card, True, "known")}
        return ["miss", *(answer for answer, move in hits.items() if not self._check(move))]

    def why_not_guess(self) -> Illegal | None:
        return self._check(m.Guess(self.by, self.hidden_cards[0], right=True))

    def why_not_swap(self) -> Illegal | None:
        return self._check(m.Swap(self.by, next(iter(self.layout.places()), m.Place(table=1))))

    def why_not_recover(self) -> Illegal | None:
        if self.recoveries():
            return None
        illegal = self._check(m.Recover(self.by, "known"))
        if illegal and illegal.rule == "bear.recover":
            return Illegal("shy_bear.sheet.nothing_to_recover", illegal.rule, who=self.by)
        return illegal

    def why_not_show(self) -> Illegal | None:
        """Face-up cards and the edition aside, which the sheet explains card by card."""
        illegal = self._check(m.Reveal(self.by, "salmon"))
        return None if illegal and illegal.rule == "bear.swap" else illegal

    def recoveries(self) -> dict[m.Facing, Offer]:
        offers = {facing: self.offer(m.Recover(self.by, facing)) for facing in m.FACINGS}
        return {facing: offer for facing, offer in offers.items() if not offer.illegal}

    def showings(self) -> dict[Card, Offer]:
        offers = {card: self.offer(m.Reveal(self.by, card)) for card in CARDS}
        return {card: offer for card, offer in offers.items() if not offer.illegal}

    def targets(self) -> Targets:
        """What can be tapped on the table itself."""
        if self.layout.looking:
            return self.look_targets()
        if self.controls not in ("turn", "last_turn"):
            return {}
        return {
            of: Target(f"ask-{of}", None if self.why_not_ask(of) else "ask", "ask", {"of": of})
            for of in self.layout.not_out()
            if of != self.by
        }

    def swap_targets(self) -> Targets:
        return {
            Spot.at(place): Target(f"swap-{_id_of(place)}", "swap", offer=self.offer(m.Swap(self.by, place)))
            for place in self.layout.places()
        }

    # A look takes a tap a card: the first on the table, the second in a sheet that remembers the first.

    def _lookable(self) -> list[Player | m.Place]:
        return [*self.layout.players] if self.controls == "grapes" else [*self.layout.places()]

    def look(self, *choices: Player | m.Place) -> Offer:
        if self.controls == "grapes":
            return self.offer(m.Look(self.by, hands=tuple(c for c in choices if isinstance(c, Player))))
        return self.offer(m.Look(self.by, places=tuple(c for c in choices if isinstance(c, m.Place))))

    def first_look(self, wanted: str) -> Player | m.Place | None:
        return next((c for c in self._lookable() if _id_of(c) == wanted and not self.look(c).illegal), None)

    def name_of(self, choice: Player | m.Place) -> str:
        if isinstance(choice, Player):
            return self.say("shy_bear.place.hand", who=choice)
        return self.say(f"shy_bear.place.{choice.facing or 'table'}", who=choice.of, number=choice.table, n=1)

    def look_targets(self, *first: Player | m.Place) -> Targets:
        targets, choices = Targets(), self._lookable()
        for choice in choices:
            offer, name = self.look(*first, choice), _id_of(choice)
            if offer.illegal:
                continue
            key = choice if isinstance(choice, Player) else Spot.at(choice)
            if first or all(self.look(choice, second).illegal for second in choices):
                targets[key] = Target(f"{'also' if first else 'look'}-{name}", "look", offer=offer)
            else:
                targets[key] = Target(f"look-{name}", "look", "look", {"first": name})
        return targets

    def read_form(self, do: str) -> list[Any]:
        form = request.form
        by, card = form.get("by"), form.get("card")
        if do in ("hit", "hit_upright", "miss", "right", "wrong") and not card:
            raise Problem("shy_bear.sheet.pick_a_card")
        match do:
            case "hit" | "hit_upright" | "miss":
                ask = {"do": "ask", "by": by, "of": form.get("of"), "card": card, "hit": do != "miss"}
                return [{**ask, "from": "known"} if do == "hit_upright" else ask]
            case "right" | "wrong":
                return [{"do": "guess", "by": by, "card": card, "right": do == "right"}]
            case "open":
                return [{"do": "open", "by": by, "cards": form.getlist("card")}]
            case "pass":
                return [{"do": "pass", "facing": {p: form[p] for p in self._log.players if p in form}}]
        return super().read_form(do)


SCREEN = ShyBearScreen
