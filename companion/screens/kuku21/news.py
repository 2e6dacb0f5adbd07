"""What the table must do or know because of how the game stands, whatever the last tap was."""

from collections.abc import Iterator, Sequence

from ...games.interface import Player
from ...games.kuku21.state import State
from ...words.narrator import Line
from ...words.voice import Voice
from .lines import line


def next_to_act(state: State, say: Voice) -> Iterator[Line]:
    """For a table that logs each turn."""
    if state.round.fresh and state.round.number > 1 and state.waiting_for:
        # It stands below who was out in the round before, who may be the same person.
        yield line(say, "first_turn", "kuku.turn", todo=True, who=state.waiting_for, round=state.round.number)
    elif state.waiting_for:
        yield line(say, state.phase, "kuku.turn", todo=True, who=state.waiting_for)


def reminders(state: State, told: Sequence[Line], waiting: Sequence[Player], say: Voice) -> Iterator[Line]:
    if state.phase == "showdown" and not any(each.rule == "kuku.owl.call" for each in told):
        yield line(say, "showdown", "kuku.turn", todo=True)
    if state.phase == "between_sets" and state.set:
        yield line(say, "cards_back", "kuku.set", todo=True)
    if waiting and state.phase != "over":
        key = "waiting" if has_next_set(state) else "waiting_for_game"
        yield line(say, key, "kuku.come_and_go", who=waiting)._replace(spoken="")


def has_next_set(state: State) -> bool:
    """Whether someone who is not seated may still get into this game."""
    return state.phase == "between_sets" or not state.in_final_set
