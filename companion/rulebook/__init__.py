"""The one rulebook behind refusals, pages and the command line. Each game is a folder under `data/`."""

from .cards import Card, cards
from .guides import Guide, guides
from .rulings import Passage, Ruling, books, rulings

__all__ = ["Card", "Guide", "Passage", "Ruling", "books", "cards", "guides", "rulings"]
