"""From a player's question to the rulings, or the help with the app, that answer it."""

from .ranking import Found, Scene, look_up
from .reader import LONGEST_QUESTION

__all__ = ["LONGEST_QUESTION", "Found", "Scene", "look_up"]
