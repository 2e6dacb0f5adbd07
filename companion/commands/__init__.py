"""The commands of `companion`, one to a file."""

from .. import screens

# Importing it registers each game's words and rulings, which every command needs.
__all__ = ["screens"]
