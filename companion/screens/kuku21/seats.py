"""What each seat shows, and the podium that the seats give way to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...games.interface import Player, Result
from ...games.kuku21.state import State
from .tracing import passed_on

STEPS = 3
ROOM_ON_STEPS = 4


class Seat(NamedTuple):
    player: Player
    chips: int
    change: int  # What the last tap did to the chips.
    status: str  # "dropped", "out", "turn", "through", "asked", or nothing.
    animal: int
    in_round: bool
    deals: bool


class Finisher(NamedTuple):
    player: Player
    chips: int
    rank: int  # A tie shares the higher one.


class Podium(NamedTuple):
    on_steps: list[Finisher]
    others: list[Finisher]


def seats_of(
    state: State, changes: Mapping[Player | None, int], faces: Mapping[Player, int], *, by_turns: bool
) -> list[Seat]:
    marks: dict[Player | None, str] = {}
    if state.round.number:
        marks = {p: "out" if p in state.alive else "dropped" for p in state.seats if p not in state.round.playing}
    if by_turns:
        marks |= {state.round.turn: "turn", state.round.asked: "asked"} | dict.fromkeys(passed_on(state), "through")
    in_round = state.round.playing
    return [
        Seat(p, state.chips[p], changes.get(p, 0), marks.get(p, ""), faces[p], p in in_round, p == state.dealer)
        for p in state.seats
    ]


def podium_of(state: State, results: Sequence[Result]) -> Podium:
    """People who tie stay together: all on a step, or all beside the podium. With no results, all are level."""
    places = [Finisher(each.player, each.score or 0, each.rank) for each in results if each.rank]
    places = places or [Finisher(p, state.chips[p], 1) for p in state.seats]
    as_far_as = (sum(place.rank <= rank for place in places) for rank in range(STEPS + 1))
    count = max(count for count in as_far_as if count <= ROOM_ON_STEPS)
    return Podium(places[:count], places[count:])
