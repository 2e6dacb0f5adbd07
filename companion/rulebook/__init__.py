"""The one rulebook behind refusals, pages and the command line. Each game adds its own book."""

from .app_help import Topic, topics
from .cards import CardRules, cards
from .guides import Guide, guides
from .rulings import Passage, Ruling, books, rulings

__all__ = ["CardRules", "Guide", "Passage", "Ruling", "Topic", "books", "cards", "guides", "rulings", "topics"]
