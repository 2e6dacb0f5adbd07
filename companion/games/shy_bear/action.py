"""Carrying out one legal move: where the cards go, what the table learns, and whose turn is next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, Self

from ..interface import Player
from . import events
from .arrangements import FOOD, Fact, Slots
from .cards import LOOK_CARDS, SWAP_CARDS, Card, in_listing_order
from .events import Handover, ShyBearEvent
from .moves import Ask, End, Facing, Guess, Look, Open, Pass, Place, Recover, Reveal, ShyBearMove, Swap
from .state import Layout, Spot, Status


class Carried(NamedTuple):
    """A face-down card that changed places."""

    slot: int
    source: Spot
    target: Spot | None  # None when it went into a shuffle.


class Action:
    """The work of one move, which leaves its results in `layout`, `events`, `fact`, `mixes` and `carried`.

    The cards of a pile are not told apart: whenever one joins a pile, the pile is mixed. Taking a
    pile's top slot therefore stands for every choice that its owner could have made unseen.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.events: list[ShyBearEvent] = []
        self.fact: Fact | None = None
        self.mixes: list[Slots] = []
        self.carried: list[Carried] = []

    def play(self, move: ShyBearMove) -> Self:
        self._do(move)
        if self.layout.phase == "turn":
            self._finish_turn()
        return self

    def _do(self, move: ShyBearMove) -> None:
        looking = self.layout.looking
        # The turn ends with this move, unless the move itself opens another phase.
        self.layout = replace(self.layout, phase="turn", looking=None)
        match move:
            case Ask():
                self._ask(move)
            case Swap():
                self._swap(move)
            case Reveal(by, card):
                self.events.append(events.Revealed(by, card))
                self._show(by, Spot("hand", by), card)
                self._effect(by, card)
            case Recover(by, facing):
                self.events.append(events.Recovered(by, facing))
                self._carry([(Spot(facing, by), Spot("hand", by))])
            case Guess():
                self._guess(move)
            case Look(by, hands=hands) if looking == (by, "grapes"):
                self._look_at_hands(by, hands or ())
            case Look(by, places=places):
                self._look_at_places(by, places or ())
            case Pass(facing):
                self.events.append(events.ChoseFacings(self.layout.chestnut_choosers()))
                self._pass_face_down(facing)
            case Open():
                self._open(move)
            case End():
                self.events.append(events.Abandoned())
                self.layout = replace(self.layout, phase="over")

    # The moves.

    def _ask(self, move: Ask) -> None:
        self.events.append(events.Asked(move.by, move.of, move.card, move.hit, move.source == "known"))
        if not move.hit:
            self.fact = Fact.none_is(self.layout.within_reach(move.of), move.card)
            self._miss("question")
            return
        self._show(move.of, Spot(move.source, move.of), move.card)
        if move.card in SWAP_CARDS or (move.card in LOOK_CARDS and self.layout.options.edition == "original"):
            self.events.append(events.NoEffect(move.card))
        else:
            self._effect(move.of, move.card)

    def _miss(self, after: Literal["question", "guess"]) -> None:
        who = self.layout.turn
        if self.layout.hand(who):  # A last chance is taken with no hand.
            self.events.append(events.LaidDown(who, after))
            self._carry([(Spot("hand", who), Spot("known", who))])

    def _swap(self, move: Swap) -> None:
        self.events.append(events.Swapped(move.by, move.place, move.card))
        hand, place = Spot("hand", move.by), Spot.at(move.place)
        self.fact = Fact(self.layout.pile(hand)[-1:], (move.card,) if move.card else SWAP_CARDS)
        self._carry([(hand, Spot("unknown", place.of) if place.of else place), (place, hand)])

    def _guess(self, move: Guess) -> None:
        self.events.append(events.Guessed(move.by, move.card, move.right))
        self.fact = Fact((FOOD,), (move.card,)) if move.right else Fact.none_is((FOOD,), move.card)
        if move.right:
            self.events.append(events.Won(move.by))
            self.layout = replace(self.layout, phase="over", winner=move.by)
        elif self.layout.options.wrong_guess == "miss":
            self._miss("guess")
        elif self.layout.held(move.by) and not self._too_few(len(self.layout.not_out()) - 1):
            self.events.append(events.MustOpen(move.by))
            self.layout = replace(self.layout, phase="open")
        else:
            self._put_out(move.by, "wrong_guess")

    def _open(self, move: Open) -> None:
        cards = in_listing_order(move.cards)
        self.events.append(events.Opened(move.by, cards))
        self.fact = Fact(self.layout.held(move.by), cards, face_up=True)
        piles = {spot: slots for spot, slots in self.layout.piles.items() if spot.of != move.by}
        self.layout = replace(self.layout, piles=piles)
        self._to_plaza(*cards)
        self._put_out(move.by, "wrong_guess")

    def _look_at_hands(self, by: Player, hands: tuple[Player, ...]) -> None:
        self.events.append(events.LookedAtHands(by, hands))
        if len(set(hands)) == 2:
            self._shuffle_one_each(hands)

    def _look_at_places(self, by: Player, places: tuple[Place, ...]) -> None:
        self.events.append(events.LookedAtPlaces(by, places))
        if count := places.count(Place(of=by, facing="unknown")):
            self.events.append(events.TurnedUpright(by, count))
            self._carry([(Spot("unknown", by), Spot("known", by))] * count)

    # The cards' effects.

    def _show(self, owner: Player, spot: Spot, card: Card) -> None:
        self.fact = Fact((self._take(spot),), (card,), face_up=True)
        if card == "acorn":
            self.events.append(events.AcornKept(owner))
            self.layout = replace(self.layout, acorn_owner=owner)
        else:
            self.events.append(events.WentToPlaza(owner, card))
            self._to_plaza(card)

    def _effect(self, owner: Player, card: Card) -> None:
        layout = self.layout
        with_hand = tuple(player for player in layout.players if layout.hand(player))
        with_two = tuple(player for player in with_hand if len(layout.hand(player)) == 2)
        match card:
            case "grapes" if set(with_hand) - {owner}:
                self._await_look(owner, card)
            case "insect" if layout.places():
                self._await_look(owner, card)
            case "chestnut" if len(layout.chestnut_passers()) > 1:
                if choosers := layout.chestnut_choosers():
                    self.events.append(events.MustChooseFacing(choosers))
                    self.layout = replace(layout, phase="pass")
                else:
                    self._pass_face_down({})
            case "honey" if len(with_two) > 1:
                passes = tuple(Handover(*pair) for pair in self._neighbours(with_two, "left"))
                self.events.append(events.HoneyPassed(passes))
                self._carry((Spot("hand", each.giver), Spot("hand", each.taker)) for each in passes)
            case "apple" if len(with_hand) > 1:
                self.events.append(events.AppleShuffled(with_hand))
                self._shuffle_one_each(with_hand)
            case "grapes" | "insect" | "chestnut" | "honey" | "apple":
                self.events.append(events.NothingMoved(card))

    def _await_look(self, who: Player, card: Card) -> None:
        self.events.append(events.MayLook(who, card))
        self.layout = replace(self.layout, phase="look", looking=(who, card))

    def _pass_face_down(self, chosen: Mapping[Player, Facing]) -> None:
        passes, routes = [], []
        for giver, taker in self._neighbours(self.layout.chestnut_passers(), "right"):
            facing = chosen.get(giver) or ("known" if self.layout.pile(Spot("known", giver)) else "unknown")
            passes.append(Handover(giver, taker, facing))
            routes.append((Spot(facing, giver), Spot("unknown", taker)))
        self.events.append(events.ChestnutPassed(tuple(passes)))
        self._carry(routes)

    def _neighbours(self, ring: Sequence[Player], side: Literal["left", "right"]) -> list[tuple[Player, Player]]:
        step = 1 if (side == "left") == (self.layout.options.direction == "clockwise") else -1
        return [(player, ring[(seat + step) % len(ring)]) for seat, player in enumerate(ring)]

    # Moving cards.

    def _take(self, spot: Spot) -> int:
        *rest, top = self.layout.pile(spot)
        self._lay(spot, tuple(rest))
        return top

    def _lay(self, spot: Spot, slots: Slots) -> None:
        self.layout = replace(self.layout, piles={**self.layout.piles, spot: slots})

    def _carry(self, routes: Iterable[tuple[Spot, Spot]]) -> None:
        """Move one card along each route, all at once, so that nobody hands on a card just received."""
        for slot, source, target in [(self._take(source), source, target) for source, target in routes]:
            self.carried.append(Carried(slot, source, target))
            self._lay(target, (*self.layout.pile(target), slot))
            self._mix(self.layout.pile(target))

    def _shuffle_one_each(self, players: Sequence[Player]) -> None:
        hands = [self.layout.hand(player) for player in players]
        self.carried += [Carried(self.layout.hand(each)[-1], Spot("hand", each), None) for each in players]
        self._mix(tuple(hand[-1] for hand in hands))
        for hand in hands:
            self._mix(hand)

    def _mix(self, slots: Slots) -> None:
        if len(slots) > 1:
            self.mixes.append(slots)

    def _to_plaza(self, *cards: Card) -> None:
        self.layout = replace(self.layout, plaza=in_listing_order(self.layout.plaza + cards))

    # The end of the turn.

    def _finish_turn(self) -> None:
        for player in self.layout.not_out():
            if self.layout.statuses[player] == "last_chance":
                if player == self.layout.turn:
                    self._put_out(player, "last_chance_spent")
            elif self.layout.held(player):
                continue
            elif player == self.layout.acorn_owner:
                self.events.append(events.GotLastChance(player))
                self._set_status(player, "last_chance")
            else:
                self._put_out(player, "no_cards")
        players, left = self.layout.players, self.layout.not_out()
        if self._too_few(len(left)):
            self.events.append(events.Won(left[0], last_left=True) if left else events.NobodyWon())
            self.layout = replace(self.layout, phase="over", winner=left[0] if left else None)
        else:
            after = players.index(self.layout.turn) + 1
            self.layout = replace(self.layout, turn=next(p for p in players[after:] + players[:after] if p in left))

    def _too_few(self, left: int) -> bool:
        return left <= (1 if self.layout.options.last_player == "wins" else 0)

    def _put_out(self, player: Player, why: Literal["no_cards", "wrong_guess", "last_chance_spent"]) -> None:
        had_acorn = self.layout.acorn_owner == player
        self.events.append(events.WentOut(player, why, had_acorn))
        self._set_status(player, "out")
        if had_acorn:
            self.layout = replace(self.layout, acorn_owner=None)
            self._to_plaza("acorn")

    def _set_status(self, player: Player, status: Status) -> None:
        self.layout = replace(self.layout, statuses={**self.layout.statuses, player: status})
