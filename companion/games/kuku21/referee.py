"""Chips, rounds and sets: the bookkeeping that follows from any move."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from ..interface import Event, Player
from . import events as ev
from .state import FEE, NO_ROUND, Round, State, going_round, without


class Referee:
    """Works out one move, gathering the new state and what happened on the way."""

    def __init__(self, state: State) -> None:
        self.state = replace(state, moves=state.moves + 1)
        self.events: list[Event] = []

    @property
    def round(self) -> Round:
        return self.state.round

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def update_round(self, **changes: Any) -> None:
        self.update(round=replace(self.round, **changes))

    def announce(self, event: Event) -> None:
        self.events.append(event)

    def transfer(self, payer: Player | None, payee: Player | None, amount: int, reason: ev.Reason, **why: Any) -> None:
        """The only way that chips move, so that the ledger always adds up to the balances."""
        if not amount:
            return
        chips, pot = dict(self.state.chips), self.state.pot
        for party, change in ((payer, -amount), (payee, amount)):
            if party is None:
                pot += change
            else:
                chips[party] += change
        self.update(chips=chips, pot=pot)
        self.announce(ev.Paid(self.state.set, self.round.number, payer, payee, amount, reason, **why))

    def charge(self, payer: Player, payee: Player | None, owed: int, reason: ev.Reason) -> None:
        has = self.state.chips[payer]
        self.transfer(payer, payee, min(has, owed), reason)
        if has < owed:
            self.announce(ev.CouldNotPay(payer, owed, already_dropped=payer not in self.state.alive))
            self.update(last_set=True, alive=without(self.state.alive, payer))
            self.update_round(
                playing=without(self.round.playing, payer), failed_to_pay=self.round.failed_to_pay | {payer}
            )

    def put_out(self, players: Collection[Player], cause: ev.Cause) -> None:
        who = self.state.in_seat_order(players)
        self.announce(ev.WentOut(who, cause, self.round.number))
        for player in who:
            self.update_round(playing=without(self.round.playing, player))
            if self.state.penalty:
                self.charge(player, None, self.state.penalty, "penalty")
            else:
                self.update(alive=without(self.state.alive, player))
                self.announce(ev.DroppedOut(player))

    def start_set(self) -> None:
        self.update(set=self.state.set + 1, alive=self.state.seats, round=Round(1))
        self.announce(ev.SetStarted(self.state.set))
        for player in self.state.seats:
            self.charge(player, None, FEE, "fee")
        if not self.state.alive:
            self.end_game()
        elif len(self.state.alive) == 1:
            self.end_set(self.state.alive[0])
        else:
            self.start_round(1, self.standing_dealer())

    def next_dealer(self, among: Collection[Player]) -> Player:
        assert self.state.dealer is not None
        return next(p for p in going_round(self.state.seats, self.state.dealer) if p in among)

    def standing_dealer(self) -> Player:
        """The dealer, unless they are not alive and must pass the deal on."""
        dealer = self.state.dealer
        return dealer if dealer in self.state.alive else self.next_dealer(self.state.alive)

    def start_round(self, number: int, dealer: Player) -> None:
        self.deal(number, dealer)
        self.announce(ev.RoundStarted(self.state.set, number, dealer))

    def deal(self, number: int, dealer: Player) -> None:
        order = going_round(self.state.alive, dealer)
        self.update(phase="turn", dealer=dealer, round=Round(number, order, order, fresh=True, turn=order[0]))

    def end_round(self) -> None:
        if not self.state.alive:
            if self.pot_carries_over():
                self.end_set(None)
                return
            could_pay = [p for p in self.round.order if p not in self.round.failed_to_pay]
            self.update(alive=self.state.in_seat_order(could_pay or self.round.order))
            self.announce(ev.Revived(self.state.alive))
        if len(self.state.alive) == 1:
            self.end_set(self.state.alive[0])
        else:
            self.start_round(self.round.number + 1, self.next_dealer(self.state.alive))

    def pot_carries_over(self) -> bool:
        can_pay = sum(self.state.chips[p] >= FEE for p in self.state.seats)
        return self.state.options.all_out == "carry_over" and can_pay >= 2 and not self.is_last_set()

    def is_last_set(self) -> bool:
        someone_is_broke = any(self.state.chips[p] == 0 for p in self.state.seats)
        return self.state.in_final_set or (self.state.options.game_end == "zero_chips" and someone_is_broke)

    def end_set(self, survivor: Player | None, next_dealer: Player | None = None) -> None:
        self.announce(ev.SetEnded(self.state.set, survivor, self.state.pot))
        if survivor is not None:
            self.transfer(None, survivor, self.state.pot, "pot")
        if self.is_last_set() or len(self.state.seats) < 2:
            self.end_game()
        else:
            dealer = next_dealer or self.next_dealer(self.state.seats)
            self.update(phase="between_sets", dealer=dealer, alive=(), round=NO_ROUND)

    def end_game(self, *, early: bool = False) -> None:
        self.update(phase="over", dealer=None, alive=(), round=NO_ROUND)
        winners = self.state.leaders
        self.announce(ev.GameEnded(winners, self.state.chips[winners[0]], early))
