"""Names cut so that an instruction for several people fits a phone's screen."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from ..games.interface import Player

COLUMNS = 14


def width(text: str) -> int:
    """In columns, of which a Japanese letter takes two."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


@lru_cache(maxsize=4096)
def _cut(name: str) -> str:
    if width(name) <= COLUMNS:
        return name
    return "".join(letter for n, letter in enumerate(name, 1) if width(name[:n]) <= COLUMNS - 2).strip() + "…"


def shortened(names: Mapping[Player, str]) -> Mapping[Player, str]:
    """Two that would then read the same stay whole."""
    short = {player: _cut(name) for player, name in names.items()}
    if short == names:
        return names
    uses = Counter(short.values())
    return {player: name if uses[name] == 1 else names[player] for player, name in short.items()}
