"""From a player's question to the rulings that answer it."""

from .ranking import look_up

__all__ = ["look_up"]
