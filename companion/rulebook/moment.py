"""The rulings that bear on a moment of play."""

from collections.abc import Iterable, Mapping
from functools import cache

from .rulings import Ruling, read, rulings

LOBBY = "lobby"
MOST = 3
MOST_FROM_LAST_ACTION = 2


@cache
def by_phase(game: str) -> Mapping[str, list[str]]:
    """Ruling ids for the lobby and for each of the game's moments."""
    return read(game, "moments")


def bearing_on(game: str, phase: str, just_cited: Iterable[str]) -> list[Ruling]:
    """Those behind the last action, card effects first, and then those for what comes next.

    It is given no state, so it cannot hint at a hidden card.
    """
    last = sorted(dict.fromkeys(just_cited), key=lambda id: rulings()[id].chapter != "cards")
    ids = dict.fromkeys([*last[:MOST_FROM_LAST_ACTION], *by_phase(game).get(phase, ())])
    return [rulings()[id] for id in ids][:MOST]
