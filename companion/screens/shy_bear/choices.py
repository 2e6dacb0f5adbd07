"""What may be tapped now. It is given the layout alone, so no control can leak a deduction."""

from collections.abc import Mapping
from typing import NamedTuple

from ...games.interface import Illegal, Player
from ...games.shy_bear import legality
from ...games.shy_bear import moves as m
from ...games.shy_bear.cards import CARDS, Card
from ...games.shy_bear.state import Layout, Spot
from ...web.views.screen import Offer, moves_attribute
from ...words.voice import Voice
from .narrator import name_place

Lookable = Player | m.Place  # A hand for Grapes, or a face-down card for Insect.


class Target(NamedTuple):
    """A seat or a pile that can be tapped: it logs `offer`, or else opens `sheet`."""

    id: str
    tag: str  # What a tap does.
    sheet: str = ""
    query: Mapping[str, str] = {}  # For the sheet.
    offer: Offer | None = None


Targets = dict[Player | Spot, Target]


def _id_of(choice: Lookable) -> str:
    if isinstance(choice, Player):
        return choice
    return f"{choice.of}-{choice.facing}" if choice.of else f"spare-{choice.table}"


class Choices:
    def __init__(self, layout: Layout, say: Voice) -> None:
        self._layout = layout
        self._say = say
        self.by = layout.waiting_for or layout.turn
        self.hidden_cards = [card for card in CARDS if not layout.is_face_up(card)]

    @property
    def controls(self) -> str:
        """Which controls to show."""
        layout = self._layout
        if layout.looking:
            return layout.looking[1]
        if layout.phase == "turn" and not layout.hand(self.by):
            return "last_turn" if layout.statuses[self.by] == "last_chance" else "no_hand"
        return layout.phase

    @property
    def cue(self) -> str:
        """The same, unless it would tell someone to ask when they cannot."""
        if self.controls in ("turn", "last_turn") and all(map(self.why_not_ask, self._layout.players)):
            return "nobody_to_ask"
        return self.controls

    def _check(self, move: m.ShyBearMove) -> Illegal | None:
        return legality.check(self._layout, move)

    def _offer(self, move: m.ShyBearMove) -> Offer:
        return Offer(moves_attribute([move]), self._check(move))

    def why_not_ask(self, of: Player) -> Illegal | None:
        return self._check(m.Ask(self.by, of, self.hidden_cards[0], hit=False))

    def answers(self, of: Player) -> list[str]:
        """What `of` may reply, as forms.py knows it."""
        card = self.hidden_cards[0]
        hits = {"hit": m.Ask(self.by, of, card, True), "hit_upright": m.Ask(self.by, of, card, True, "known")}
        return ["miss", *(answer for answer, move in hits.items() if not self._check(move))]

    def why_not_guess(self) -> Illegal | None:
        return self._check(m.Guess(self.by, self.hidden_cards[0], right=True))

    def why_not_swap(self) -> Illegal | None:
        return self._check(m.Swap(self.by, next(iter(self._layout.places()), m.Place(table=1))))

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
        moves = (m.Recover(self.by, facing) for facing in m.FACINGS)
        return {move.facing: self._offer(move) for move in moves if not self._check(move)}

    def showable(self) -> list[Card]:
        return [card for card in self.hidden_cards if not self._check(m.Reveal(self.by, card))]

    def show(self, card: Card) -> Offer:
        return self._offer(m.Reveal(self.by, card))

    def targets(self) -> Targets:
        """What can be tapped on the table itself."""
        return self.look_targets() if self._layout.looking else {}

    def to_ask(self) -> list[Player]:
        """The others who are still in, when it is time to ask. Asking one who has no hand explains why not."""
        return [of for of in self._layout.not_out() if of != self.by and self.controls in ("turn", "last_turn")]

    def swap_targets(self) -> Targets:
        return {
            Spot.at(place): Target(f"swap-{_id_of(place)}", "swap", offer=self._offer(m.Swap(self.by, place)))
            for place in self._layout.places()
        }

    # A look takes a tap a card: the first on the table, the second in a sheet that remembers the first.

    def _lookable(self) -> list[Lookable]:
        return [*self._layout.players] if self.controls == "grapes" else [*self._layout.places()]

    def look(self, *choices: Lookable) -> Offer:
        if self.controls == "grapes":
            return self._offer(m.Look(self.by, hands=tuple(c for c in choices if isinstance(c, Player))))
        return self._offer(m.Look(self.by, places=tuple(c for c in choices if isinstance(c, m.Place))))

    def first_look(self, wanted: str) -> Lookable | None:
        return next((c for c in self._lookable() if _id_of(c) == wanted and not self.look(c).illegal), None)

    def name_of(self, choice: Lookable) -> str:
        if isinstance(choice, Player):
            return self._say("shy_bear.place.hand", who=choice)
        return name_place(choice, self.by, self._say)

    def look_targets(self, *first: Lookable) -> Targets:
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
