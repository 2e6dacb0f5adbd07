"""The one rulebook behind refusals, pages and the command line. Each game is a folder under `data/`."""

from .rulings import Passage, Ruling, books, rulings

__all__ = ["Passage", "Ruling", "books", "rulings"]
