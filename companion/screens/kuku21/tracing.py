"""A move made visible: arrows between the seats, and chips and cards in flight."""

from collections.abc import Iterator, Mapping, Sequence

from ...games.interface import Event, Player
from ...games.kuku21 import events as ev
from ...games.kuku21.ledger import Party
from ...games.kuku21.settling import settle
from ...games.kuku21.state import State
from .ring import Arrow, arrow


def passed_on(state: State) -> tuple[Player, ...]:
    """Those who have said "through" to the request that is open."""
    playing, asker, asked = state.round.playing, state.round.turn, state.round.asked
    if state.phase not in ("answer", "draw") or asker not in playing:
        return ()
    return playing[playing.index(asker) + 1 : playing.index(asked) if asked else None]


def request_arrow(state: State) -> list[Arrow]:
    """From whoever has the turn, to whoever they have asked or would ask."""
    if (asker := state.round.turn) is None:
        return []
    if state.phase == "turn":
        return [arrow("next", state.seats, [asker, state.round.after(asker)])]
    return [arrow("request", state.seats, [asker, *passed_on(state), state.round.asked])]


def cat_arrow(seats: Sequence[Player], events: Sequence[Event]) -> list[Arrow]:
    """From the Cat, back through the hands that held the card, to the one that it was dealt to."""
    cat = [event.who for event in events if isinstance(event, ev.Refused)][-1:]
    routes = [[*cat, *reversed(event.path)] for event in events if isinstance(event, ev.CatStruck)]
    return [arrow("cat", seats, route, backwards=True) for route in routes[-1:] if len(route) > 1]


def flights(events: Sequence[Event]) -> Iterator[str]:
    """In the notation of `static/js/motion.js`."""
    for event in events:
        match event:
            case ev.Paid():
                yield _chip_flight(event.payer, event.payee, event.chips)
            case ev.Swapped(who=who, other=other):
                yield f"back:{who}>{other or 'deck'} back:{other or 'deck'}>{who}"
            case ev.Discarded():
                yield f"back:deck>{event.who}"
            case ev.CatStruck() if len(event.path) > 1:
                yield "back:" + ">".join(reversed(event.path))


def chips_flying(gains: Mapping[Party, int]) -> list[str]:
    return [_chip_flight(*hand_over) for hand_over in settle({}, gains)]


def _chip_flight(payer: Party, payee: Party, chips: int) -> str:
    return f"chip:{payer or 'pot'}>{payee or 'pot'}" + (f"*{chips}" if chips > 1 else "")
