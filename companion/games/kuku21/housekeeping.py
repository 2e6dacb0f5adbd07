"""What a table arranges around the cards: seats, the deal, options and corrections."""

from typing import assert_never

from msgspec import to_builtins
from msgspec.structs import replace

from ..interface import Player
from . import events as ev
from . import moves as m
from .referee import Referee
from .state import without


class TableReferee(Referee):
    def play(self, move: m.TableMove) -> None:
        match move:
            case m.StartSet():
                self.start_set()
            case m.Dealer():
                self.deal(self.round.number, move.who)
                self.announce(ev.DealerChanged(move.who))
            case m.Adjust():
                self.transfer(move.payer, move.payee, move.chips, "correction", note=move.note, recount=move.recount)
            case m.Join():
                self.join(Player(move.name), move.after, move.chips)
            case m.Leave():
                self.leave(move.who)
            case m.Reseat():
                self.update(seats=move.order)
                self.update(alive=self.state.in_seat_order(self.state.alive))
                self.announce(ev.Reseated(move.order))
                self.redeal()
            case m.ChangeOptions():
                changes = to_builtins(move.set)
                self.update(options=replace(self.state.options, **changes))
                self.announce(ev.OptionsChanged(changes))
            case m.Overrule():
                self.update(alive=self.state.in_seat_order(move.alive), last_set=move.last_set)
                self.announce(ev.Overruled(self.state.alive, move.last_set))
                self.redeal()
            case m.End():
                self.end_game(early=True)
            case _:
                assert_never(move)

    def redeal(self, dealer: Player | None = None) -> None:
        """Set up a fresh round again, for the players and seats that there are now."""
        if self.state.phase == "between_sets":
            return
        dealer = dealer or self.standing_dealer()
        if dealer != self.state.dealer:
            self.announce(ev.DealerChanged(dealer))
        self.deal(self.round.number, dealer)

    def join(self, player: Player, after: Player, chips: int | None) -> None:
        seats, returning = self.state.seats, player in self.state.chips
        stack = self.state.chips.get(player, chips or self.state.options.chips)
        place = seats.index(after) + 1
        self.update(seats=(*seats[:place], player, *seats[place:]), chips=self.state.chips | {player: stack})
        if not returning:
            self.update(late_stacks=self.state.late_stacks | {player: stack})
        self.announce(ev.Joined(player, after, stack, returning))

    def leave(self, player: Player) -> None:
        seats, alive = without(self.state.seats, player), without(self.state.alive, player)
        was_dealer = self.state.dealer == player
        # Found first, since a dealer who has left has no seat to count from.
        next_seat, next_alive = self.next_dealer(seats), self.next_dealer(alive or seats)
        self.update(seats=seats, alive=alive)
        self.announce(ev.Left(player, self.state.chips[player]))
        if len(alive) == 1:
            self.end_set(alive[0], next_seat)
        elif len(seats) < 2:
            self.end_game()
        elif alive:
            self.redeal(next_alive if was_dealer else None)
        elif was_dealer:
            self.update(dealer=next_seat)
            self.announce(ev.DealerChanged(next_seat))
