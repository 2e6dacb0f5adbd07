"""How each player finished a game of Shy Bear."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..interface import Event, Result
from .events import Abandoned


def results(opening: Mapping[str, Any], closing: Mapping[str, Any], events: Sequence[Event]) -> tuple[Result, ...]:
    """Everyone but the winner shares second place, even when nobody won."""
    if all(isinstance(event, Abandoned) for event in events):
        return ()
    winner = closing["winner"]
    players = sorted(closing["players"], key=lambda player: player != winner)
    return tuple(Result(player, 1 if player == winner else 2, player == winner) for player in players)
