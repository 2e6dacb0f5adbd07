"""Each game's screen, by the game's id."""

from .kuku21 import Kuku21Screen
from .screen import Screen
from .shy_bear import ShyBearScreen

SCREENS: dict[str, type[Screen]] = {"kuku21": Kuku21Screen, "shy_bear": ShyBearScreen}
