"""What each seat shows, and the podium that the seats give way to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...games.interface import Player, Result
from ...games.kuku21.state import State
from ...web.views.templating import face
from ...words.voice import Voice
from .tracing import passed_on

STEPS = 3
ROOM_ON_STEPS = 4


class Seat(NamedTuple):
    player: Player
    face: Markup
    name: Markup
    chips: int
    change: int  # What the last tap did to the chips.
    status: str  # "dropped", "out", "turn", "through", "asked", or nothing.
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
    state: State,
    changes: Mapping[Player | None, int],
    faces: Mapping[Player, int],
    say: Voice,
    columns: int,
    *,
    by_turns: bool,
) -> list[Seat]:
    marks: dict[Player | None, str] = {}
    if state.round.number:
        marks = {p: "out" if p in state.alive else "dropped" for p in state.seats if p not in state.round.playing}
    if by_turns:
        marks |= {state.round.turn: "turn", state.round.asked: "asked"} | dict.fromkeys(passed_on(state), "through")

    def seat(p: Player) -> Seat:
        # A name that is cut anyway is cut shorter, so that the styles never clip the part that tells it apart.
        name = say.nameplate(p, columns - 2 if len(say.name(p)) > columns else columns)
        change, status = changes.get(p, 0), marks.get(p, "")
        return Seat(p, face(faces[p]), name, state.chips[p], change, status, p in in_round, p == state.dealer)

    in_round = state.round.playing
    return [seat(p) for p in state.seats]


def podium_of(state: State, results: Sequence[Result]) -> Podium:
    """People who tie stay together: all on a step, or all beside the podium. With no results, all are level."""
    places = [Finisher(each.player, each.score or 0, each.rank) for each in results if each.rank]
    places = places or [Finisher(p, state.chips[p], 1) for p in state.seats]
    as_far_as = (sum(place.rank <= rank for place in places) for rank in range(STEPS + 1))
    count = max(count for count in as_far_as if count <= ROOM_ON_STEPS)
    return Podium(places[:count], places[count:])
