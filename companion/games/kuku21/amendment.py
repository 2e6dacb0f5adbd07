"""Putting an earlier round right: the moves that it should have had, and whether the later ones still fit."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..interface import Event, Player, Problem
from . import KUKU21
from . import events as ev
from . import moves as m
from .state import State


class RoundResult(NamedTuple):
    """What came of a round."""

    ceremonies: frozenset[Player]
    outs: frozenset[Player]


class Restated(NamedTuple):
    moves: list[m.KukuMove]
    state: State  # After them.
    turns_dropped: bool  # The turns that were logged could not give the result.


class Misfit(Problem):
    """A later move that the amended game has no place for. `index` counts the later moves from 0."""

    def __init__(self, index: int, why: Problem) -> None:
        super().__init__("amend.misfit")
        self.index = index
        self.why = why


def result_of(events: Sequence[Event]) -> RoundResult:
    return RoundResult(
        frozenset(event.who for event in events if isinstance(event, ev.CeremonyClaimed)),
        frozenset(who for event in events if isinstance(event, ev.WentOut) for who in event.who),
    )


def restate(start: State, logged: Sequence[m.KukuMove], wanted: RoundResult) -> Restated:
    """The round `logged` from the deal in `start`, changed as little as will give `wanted`."""
    by_results = list(_by_results(start, logged))
    ceremonies_first: list[m.KukuMove] = [move for move in by_results if not isinstance(move, m.Out | m.Outs)]
    had_turns = any(isinstance(move, m.TurnMove) for move in logged)
    for draft in (logged, by_results, ceremonies_first):
        try:
            moves = _edited(start, draft, wanted)
            return Restated(moves, _play_round(start, moves, wanted.outs), had_turns and draft is not logged)
        except Problem as problem:
            last_refusal = problem
    raise last_refusal


def carry_on(state: State, later: Iterable[tuple[State, m.KukuMove]]) -> State:
    """Play the later moves, each given with the state that it was first made in, or raise Misfit."""
    for index, (made_in, move) in enumerate(later):
        try:
            following = KUKU21.play(state, move).state
        except Problem as problem:
            raise Misfit(index, problem) from problem
        # Legal, but charged to a round that it was never about.
        if _place(state) != _place(made_in) and not isinstance(move, m.End | m.Adjust):
            raise Misfit(index, Problem("amend.other_round"))
        state = following
    return state


def _place(state: State) -> tuple[int, int]:
    return state.set, state.round.number


def _by_results(state: State, logged: Iterable[m.KukuMove]) -> Iterator[m.KukuMove]:
    """The same payments in the same order, without the turns."""
    for move in logged:
        state, events = KUKU21.play(state, move)
        if isinstance(move, m.Ceremony | m.Adjust | m.Outs):
            yield move
        elif outs := next((event.who for event in events if isinstance(event, ev.WentOut)), ()):
            yield from [m.Outs(outs)] if isinstance(move, m.Show) else map(m.Out, outs)


def _edited(start: State, draft: Sequence[m.KukuMove], wanted: RoundResult) -> list[m.KukuMove]:
    def stands(move: m.KukuMove) -> bool:
        if isinstance(move, m.Ceremony):
            return move.by in wanted.ceremonies
        return not isinstance(move, m.Out) or move.who in wanted.outs

    moves = [move for move in draft if stands(move)]
    ending = moves.pop() if moves and isinstance(moves[-1], m.Show | m.Outs) else None
    state, events = start, list[Event]()
    for move in moves:
        state, more = KUKU21.play(state, move)
        events += more
    so_far = result_of(events)
    lowest = start.in_seat_order(wanted.outs - so_far.outs)
    if ending and _puts_out(state, ending) == frozenset(lowest):
        moves.append(ending)
    elif lowest:
        moves.append(m.Outs(lowest))
    for claimant in start.in_seat_order(wanted.ceremonies - so_far.ceremonies):
        moves = _with_ceremony(start, moves, claimant)
    return moves


def _puts_out(state: State, move: m.KukuMove) -> frozenset[Player] | None:
    try:
        return result_of(KUKU21.play(state, move).events).outs
    except Problem:
        return None


def _with_ceremony(start: State, moves: list[m.KukuMove], claimant: Player) -> list[m.KukuMove]:
    """Straight after the claimant's own swap if that fits, and otherwise before everything else."""
    for place, move in enumerate(moves, 1):
        if isinstance(move, m.Accept | m.Draw | m.Jester):
            attempt = [*moves[:place], m.Ceremony(claimant), *moves[place:]]
            try:
                _play_round(start, attempt)
            except Problem:
                continue
            return attempt
    return [m.Ceremony(claimant), *moves]


def _play_round(start: State, moves: Iterable[m.KukuMove], outs: frozenset[Player] | None = None) -> State:
    """Insist that the moves are exactly one round, and that they put out `outs` if that is given."""
    state, events = start, list[Event]()
    for move in moves:
        if _place(state) != _place(start):
            raise Problem("amend.ends_sooner")
        if isinstance(move, m.Outs) and (broke := state.in_seat_order(state.round.failed_to_pay & set(move.who))):
            raise Problem("amend.cannot_be_out", who=broke)
        state, more = KUKU21.play(state, move)
        events += more
    if _place(state) == _place(start) or outs not in (None, result_of(events).outs):
        raise Problem("amend.nobody_out")
    return state
