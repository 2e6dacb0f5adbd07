"""From a player's question to the rulings that answer it."""

from .ranking import Found, look_up
from .reader import LONGEST_QUESTION

__all__ = ["LONGEST_QUESTION", "Found", "look_up"]
