"""How a game of Kuku21 stands, as templates see it."""

from typing import NamedTuple

from ...games.interface import Player
from ...games.kuku21.state import Phase, State


class Position(NamedTuple):
    """What is on the table or was said aloud. It leaves out what the referee has worked out about the cards."""

    phase: Phase
    set: int
    round: int
    seats: tuple[Player, ...]
    chips: dict[Player, int]
    pot: int
    dealer: Player | None
    alive: tuple[Player, ...]
    in_round: tuple[Player, ...]
    turn: Player | None
    swaps: tuple[tuple[Player, Player], ...]
    penalty: int | None
    last_set: bool
    leaders: tuple[Player, ...]  # Once it is over.

    @classmethod
    def of(cls, state: State) -> "Position":
        return cls(
            phase=state.phase,
            set=state.set,
            round=state.round.number,
            seats=state.seats,
            chips=state.chips,
            pot=state.pot,
            dealer=state.dealer,
            alive=state.alive,
            in_round=state.in_round,
            turn=state.round.turn,
            swaps=state.round.swaps,
            penalty=state.penalty,
            last_set=state.last_set,
            leaders=state.leaders if state.phase == "over" else (),
        )
