"""Kuku21, Sugorokuya's edition of Cucco."""

from typing import Any

from ..interface import Move, Options, Played, Player
from . import legality
from .events import KukuEvent
from .housekeeping import TableReferee
from .moves import SEATS, End, KukuMove, TableMove, TableOptions
from .results import results
from .state import State
from .turns import RoundReferee


class Kuku21:
    id = "kuku21"
    revision = 1
    seats = SEATS
    max_moves = 50_000
    from_memory = False
    options: type[Options] = TableOptions
    changes_options = True
    stop: Move | None = End()
    moves: Any = KukuMove
    events: Any = KukuEvent

    check = staticmethod(legality.check)
    legal_moves = staticmethod(legality.legal_moves)
    results = staticmethod(results)

    def start(self, players: tuple[Player, ...], first: Player, options: TableOptions) -> State:
        return State(options, players, dict.fromkeys(players, options.chips), first)

    def play(self, state: State, move: KukuMove) -> Played[State]:
        if illegal := self.check(state, move):
            raise illegal
        referee: TableReferee | RoundReferee
        if isinstance(move, TableMove):
            (referee := TableReferee(state)).play(move)
        else:
            (referee := RoundReferee(state)).play(move)
        return Played(referee.state, tuple(referee.events))

    def summary(self, state: State) -> dict[str, Any]:
        return {
            "phase": state.phase,
            "set": state.set,
            "round": state.round.number,
            "dealer": state.dealer,
            "waiting_for": state.waiting_for,
            "pot": state.pot,
            "chips": state.chips,
            "alive": state.alive,
            "in_round": state.in_round,
            "last_set": state.last_set,
            "winners": self.winners(state) or (),
        }

    def phase(self, state: State) -> str:
        return state.phase

    def options_in(self, state: State) -> TableOptions:
        return state.options

    def seated(self, state: State) -> tuple[Player, ...]:
        return state.seats

    def winners(self, state: State) -> tuple[Player, ...] | None:
        return state.leaders if state.phase == "over" else None


KUKU21 = Kuku21()
