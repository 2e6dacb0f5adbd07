"""How each player finished a game of Kuku21."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..interface import Event, Player, Result
from .events import Joined, Left


def results(opening: Mapping[str, Any], closing: Mapping[str, Any], events: Sequence[Event]) -> tuple[Result, ...]:
    if not closing["set"]:
        return ()
    chips: Mapping[Player, int] = closing["chips"]
    given, seated = dict(opening["chips"]), set(opening["chips"])
    for event in events:
        if isinstance(event, Joined):
            given.setdefault(event.who, event.chips)
            seated.add(event.who)
        elif isinstance(event, Left):
            seated.remove(event.who)

    def result(player: Player) -> Result:
        rank = 1 + sum(chips[other] > chips[player] for other in seated) if player in seated else None
        return Result(player, rank, rank == 1, chips[player], chips[player] - given[player])

    return tuple(map(result, sorted(chips, key=lambda player: (player not in seated, -chips[player]))))
