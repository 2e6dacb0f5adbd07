"""The pure rules: no Flask, SQL, clock, randomness or display text."""

from typing import Any

from .interface import Game
from .kuku21 import KUKU21
from .shy_bear import SHY_BEAR

GAMES: dict[str, Game[Any]] = {KUKU21.id: KUKU21, SHY_BEAR.id: SHY_BEAR}
