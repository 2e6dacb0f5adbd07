"""Each game's one-page "how to play": short steps, each citing the rulings it sums up."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Any

from .rulings import Book, Passage, TableOptions, Text, books, read


@dataclass(frozen=True)
class GuideStep:
    game: str
    rulings: tuple[str, ...]
    _passages: tuple[Passage, ...]

    def passages(self, options: TableOptions | None = None) -> tuple[Passage, ...]:
        """For a table with these options (`{}` for the defaults). With None, the alternatives follow."""
        return books()[self.game].select(self._passages, options)


@dataclass(frozen=True)
class Section:
    title: Text
    steps: tuple[GuideStep, ...]


@dataclass(frozen=True)
class Guide:
    """It leaves each card's effect to `cards()`, and room on the page to list them."""

    game: str
    title: Text
    intro: Text
    sections: tuple[Section, ...]
    credit: Text


@cache
def guides() -> Mapping[str, Guide]:
    """By game id, for the games that have one."""
    return MappingProxyType(
        {game: _guide(book, data) for game, book in books().items() if (data := read(game, "guide"))}
    )


def _guide(book: Book, data: dict[str, Any]) -> Guide:
    sections = tuple(_section(book, **section) for section in data["section"])
    return Guide(book.game, Text(**data["title"]), Text(**data["intro"]), sections, book.credit)


def _section(book: Book, *, title: dict[str, str], step: list[dict[str, Any]]) -> Section:
    steps = tuple(GuideStep(book.game, tuple(entry["rulings"]), book.passages(entry["passage"])) for entry in step)
    return Section(Text(**title), steps)
