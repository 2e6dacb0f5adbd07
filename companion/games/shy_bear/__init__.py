"""The rules of シャイなくまさん (Shy Bear)."""

from ..interface import Game
from .game import ShyBear
from .notes import Slip, food_candidates, slips, whereabouts
from .state import Spot, State

__all__ = ["SHY_BEAR", "Slip", "Spot", "State", "food_candidates", "slips", "whereabouts"]

SHY_BEAR: Game[State] = ShyBear()
