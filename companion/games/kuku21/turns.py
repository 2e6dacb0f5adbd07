"""Playing a round: turns, card effects and the showdown."""

from collections.abc import Iterable
from typing import assert_never

from ..interface import Contradiction, Player
from . import events as ev
from . import moves as m
from .clues import ANY_NUMBER, CardId, Clue, clashing_moves, could_be_dealt, known_before
from .moves import CAT, CEREMONY, HORSE, HOUSE, HUMAN, JESTER, LOVERS, OWL
from .referee import Referee

JESTER_FROM_DECK = 22
NOT_JESTER = ANY_NUMBER - {JESTER}


def deck_effects(options: m.TableOptions) -> tuple[int, ...]:
    """The cards that are discarded when drawn, rather than swapped for."""
    return (LOVERS, HOUSE, CAT, HORSE, HUMAN, *([OWL] if options.deck_owl == "refuses" else []))


class RoundReferee(Referee):
    def play(self, move: m.TurnMove | m.ResultMove) -> None:
        earlier_clues = self.round.clues
        self.apply(move)
        if self.round.clues is not earlier_clues:
            self.check_clues(move.force)
        self.update_round(fresh=False, last_move=move)
        if isinstance(move, m.Show | m.Outs) or len(self.round.playing) <= 1:
            self.end_round()
        elif self.state.phase == "turn" and self.round.turn not in self.round.playing:
            self.end_turn()

    def apply(self, move: m.TurnMove | m.ResultMove) -> None:
        match move:
            case m.Stay():
                self.announce(ev.Stayed(move.by))
                self.end_turn()
            case m.Ask():
                self.announce(ev.Asked(move.by, self.pass_request(move.by)))
            case m.Accept():
                self.swap(move.by)
            case m.Refuse():
                self.learn(self.round.card_of(move.by), [move.card])
                self.announce(ev.Refused(move.by, self.asker, move.card))
                self.stop_swap(move.card)
            case m.Through():
                self.learn(self.round.card_of(move.by), [move.card] if move.card else [HOUSE, HORSE])
                self.announce(ev.PassedOn(move.by, self.pass_request(move.by)))
            case m.Draw():
                self.draw(move.card)
            case m.Jester():
                self.jester(move.who)
            case m.Owl():
                self.learn(self.round.card_of(move.by), [OWL])
                self.announce(ev.OwlCalled(move.by))
                self.update(phase="showdown")
            case m.Ceremony():
                self.ceremony(move.by)
            case m.Out():
                self.update(phase="results")
                self.put_out([move.who], "mid_round")
            case m.Show():
                self.show(move.cards)
            case m.Outs():
                self.put_out(move.who, "lowest" if self.state.phase == "showdown" else "named")
            case _:
                assert_never(move)

    @property
    def asker(self) -> Player:
        assert self.round.turn is not None
        return self.round.turn

    def end_turn(self) -> None:
        following = self.round.after(self.asker)
        self.update_round(turn=following, asked=None)
        self.update(phase="turn" if following else "showdown")

    def pass_request(self, beyond: Player) -> Player | None:
        asked = self.round.after(beyond)
        self.update_round(asked=asked)
        self.update(phase="answer" if asked else "draw")
        return asked

    def swap(self, asked: Player) -> None:
        asker, round_ = self.asker, self.round
        given, received = round_.card_of(asker), round_.card_of(asked)
        self.update_round(
            held=round_.held | {asker: received, asked: given},
            given_away=round_.given_away | {asker: given},
            swaps=(*round_.swaps, (asker, asked)),
        )
        # Neither is a Jester, unless the next move says so.
        self.learn(given, NOT_JESTER)
        self.learn(received, NOT_JESTER)
        self.announce(ev.Swapped(asker, asked))
        self.end_turn()

    def jester(self, receivers: tuple[Player, ...]) -> None:
        jesters = [self.round.card_of(p) for p in receivers]
        before_swap, from_swap = self.round.clues[:-2], self.round.clues[-2:]
        self.update_round(
            clues=(*before_swap, *(clue for clue in from_swap if clue.card not in jesters)),
            thwarted=self.round.thwarted.union(receivers),
        )
        for card in jesters:
            self.learn(card, [JESTER])
        self.put_out(receivers, "jester")

    def draw(self, number: int | None) -> None:
        drawer, drawn = self.asker, self.state.moves
        effects = deck_effects(self.state.options)
        self.learn(drawn, [number] if number else ANY_NUMBER.difference(effects))
        if number is None or number not in effects:
            self.update_round(
                held=self.round.held | {drawer: drawn},
                given_away=self.round.given_away | {drawer: self.round.card_of(drawer)},
            )
            self.announce(ev.Swapped(drawer, None, number))
            self.end_turn()
            return
        self.announce(ev.Discarded(drawer, number))
        if number not in (HOUSE, HORSE):
            self.stop_swap(number)

    def stop_swap(self, number: int) -> None:
        asker = self.asker
        self.update_round(thwarted=self.round.thwarted | {asker})
        if number == HUMAN:
            self.put_out([asker], "human")
        elif number == CAT:
            path = self.round.path_to(asker)
            already_out = path[0] not in self.round.playing
            self.announce(ev.CatStruck(path, already_out))
            if not already_out:
                self.put_out(path[:1], "cat")
        self.end_turn()

    def ceremony(self, claimant: Player) -> None:
        if claimant in self.round.given_away:
            self.learn(self.round.given_away[claimant], [CEREMONY])
        else:
            self.update(phase="results")
        self.update_round(claimed=self.round.claimed | {claimant})
        living_only = self.state.options.ceremony_payers == "living"
        self.announce(ev.CeremonyClaimed(claimant, living_only))
        for payer in self.state.alive if living_only else self.state.seats:
            if payer != claimant:
                self.charge(payer, claimant, 1, "ceremony")

    def show(self, cards: dict[Player, int]) -> None:
        shown = {p: cards[p] for p in self.state.in_round}
        for player, number in shown.items():
            self.learn(self.round.card_of(player), [number])
        strongest = tuple(p for p in shown if shown[p] == JESTER and isinstance(self.round.card_of(p), int))
        strength = shown | dict.fromkeys(strongest, JESTER_FROM_DECK)
        self.announce(ev.Shown(shown, strongest))
        self.put_out([p for p in shown if strength[p] == min(strength.values())], "lowest")

    def learn(self, card: CardId, numbers: Iterable[int]) -> None:
        # Once the checks are off a round can draw without end, and its clues would be copied with every move.
        if self.round.checked:
            self.update_round(clues=(*self.round.clues, Clue(self.state.moves, card, frozenset(numbers))))

    def check_clues(self, force: bool) -> None:
        if not self.round.checked or could_be_dealt(self.round.clues):
            return
        if not force:
            raise self.contradiction()
        self.update_round(checked=False)

    def contradiction(self) -> Contradiction:
        blamed = clashing_moves(self.round.clues, self.state.moves)
        clue = known_before(self.round.clues, self.state.moves, blamed)
        if clue is None:
            return Contradiction("kuku21.clash.copies", blamed)
        # A card given to the deck has no holder, but only its Ceremony can be said of it afterwards.
        holder = next((p for p in self.round.order if self.round.card_of(p) == clue.card), None)
        if holder is None:
            return Contradiction("kuku21.clash.not_ceremony", blamed)
        kind = {1: "number", 2: "through", len(NOT_JESTER): "not_jester"}.get(len(clue.numbers), "no_effect")
        return Contradiction(f"kuku21.clash.{kind}", blamed, who=holder, number=min(clue.numbers))
