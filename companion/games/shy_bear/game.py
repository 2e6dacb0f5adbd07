"""Shy Bear behind the interface that every game shares."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..interface import Illegal, Move, Options, Played, Player
from . import legality
from .action import Action
from .blame import contradiction
from .events import ShyBearEvent
from .memory import Clue
from .moves import End, ShyBearMove, ShyBearOptions
from .results import results
from .state import Layout, Spot, State


class ShyBear:
    id = "shy_bear"
    revision = 1
    seats = range(2, 5)
    max_moves = 1000
    from_memory = True
    options: type[Options] = ShyBearOptions
    changes_options = False
    stop: Move | None = End()
    moves: Any = ShyBearMove
    events: Any = ShyBearEvent

    results = staticmethod(results)

    def start(self, players: tuple[Player, ...], first: Player, options: ShyBearOptions) -> State:
        return State(Layout.dealt(players, first, options))

    def check(self, state: State, move: ShyBearMove) -> Illegal | None:
        return legality.check(state.layout, move)

    def play(self, state: State, move: ShyBearMove) -> Played[State]:
        if refusal := self.check(state, move):
            raise refusal
        action = Action(state.layout).play(move)
        clue = Clue(state.moves_played + 1, move, action.fact, tuple(action.mixes))
        memory = state.memory.adding(clue)
        if memory is None:
            if clue.fact and not move.force:
                raise contradiction(state.memory, move, clue.fact)
            memory = state.memory.forcing(clue)
        return Played(State(action.layout, memory, clue.number), tuple(action.events))

    def legal_moves(self, state: State) -> Iterable[Move]:
        return legality.legal_moves(state.layout)

    def summary(self, state: State) -> Mapping[str, Any]:
        layout = state.layout
        return {
            "phase": layout.phase,
            "waiting_for": layout.waiting_for,
            "players": {
                player: {
                    "hand": len(layout.hand(player)),
                    "known": len(layout.pile(Spot("known", player))),
                    "unknown": len(layout.pile(Spot("unknown", player))),
                    "acorn": layout.acorn_owner == player,
                    "status": layout.statuses[player],
                }
                for player in layout.players
            },
            "plaza": list(layout.plaza),
            "food_candidates": list(state.memory.food_candidates),
            "winner": layout.winner,
        }

    def phase(self, state: State) -> str:
        return state.layout.phase

    def options_in(self, state: State) -> ShyBearOptions:
        return state.layout.options

    def seated(self, state: State) -> tuple[Player, ...]:
        return state.layout.players

    def winners(self, state: State) -> tuple[Player, ...] | None:
        if state.layout.phase != "over":
            return None
        return () if state.layout.winner is None else (state.layout.winner,)
