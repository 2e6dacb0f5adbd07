"""Whom the Cat puts out, whether or not the table has logged the round's turns.

A card only travels forward, by its holder asking the next player. So the swaps that matter form one
chain, which is told backwards: who met the Cat, who last swapped with them, and so on.
"""

from collections.abc import Sequence
from itertools import dropwhile, pairwise

from msgspec.structs import replace

from ...games.interface import Event, Player
from ...games.kuku21 import KUKU21
from ...games.kuku21 import events as ev
from ...games.kuku21 import moves as m
from ...games.kuku21.state import Round, State
from ...rulebook.what_if import Trial


def next_links(state: State, chain: Sequence[Player]) -> tuple[Player, ...]:
    """Who can come next in the chain: at first whoever met the Cat, then those who acted earlier, nearest first.

    Nobody is asked about a turn that is in the log.
    """
    round_ = state.round
    if not chain:
        return tuple(player for player in round_.playing if player not in round_.given_away)
    return round_.order[_turns_logged(state) : round_.order.index(chain[-1])][::-1]


def _turns_logged(state: State) -> int:
    round_ = state.round
    if state.phase == "showdown":
        return len(round_.order)
    return round_.order.index(round_.turn) if round_.turn and state.phase != "results" else 0


def with_logged_swaps(state: State, chain: Sequence[Player]) -> list[Player]:
    """The chain, followed on back through the swaps that are in the log."""
    return [*chain[:-1], *reversed(state.round.path_to(chain[-1]))] if chain else []


def is_chain(state: State, chain: Sequence[Player]) -> bool:
    return all(player in next_links(state, chain[:place]) for place, player in enumerate(chain))


def jumps(state: State, asker: Player, asked: Player) -> bool:
    """Whether someone between the two must have said スルー."""
    return state.round.after(asker) in state.round.order[: state.round.order.index(asked)]


def strike(state: State, chain: Sequence[Player]) -> tuple[ev.CatStruck, list[Event]]:
    """Replay the round with these swaps. Gives the Cat's verdict, and the events from there on."""
    real = state.round
    dealt = Round(real.number, real.order, real.order, turn=real.order[0], checked=False)
    table = Trial(KUKU21, replace(state, phase="turn", round=dealt, alive=state.in_seat_order(real.order)))

    def stay_until(player: Player) -> None:
        while table.state.waiting_for != player:
            table.set_up(m.Stay(table.state.waiting_for))

    for asker, asked in pairwise(reversed(chain)):
        stay_until(asker)
        table.set_up(m.Ask(asker))
        while table.state.waiting_for != asked:
            table.set_up(m.Through(table.state.waiting_for))
        table.set_up(m.Accept(asked))
    stay_until(chain[0])

    # Whoever is out by now has had their part in the swaps.
    table.state = replace(table.state, alive=state.alive, round=replace(table.state.round, playing=real.playing))
    table.set_up(m.Ask(chain[0]))
    cat = table.state.waiting_for
    played = KUKU21.play(table.state, m.Draw(cat, m.CAT) if table.state.phase == "draw" else m.Refuse(cat, 18))
    verdict, *rest = dropwhile(lambda event: not isinstance(event, ev.CatStruck), played.events)
    assert isinstance(verdict, ev.CatStruck)
    return verdict, [verdict, *rest]
