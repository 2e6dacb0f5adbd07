"""The text files that the look-up learns from."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from ..rulings import books, folder_of, rulings

NOT_COVERED = "not-covered"
_SHARED = files(__package__) / "data"


class Example(NamedTuple):
    question: str
    ids: tuple[str, ...]


@cache
def games() -> tuple[str, ...]:
    return tuple(books())


def readings() -> dict[str, str]:
    """Kanji spellings, and how each is read."""
    return dict(pair.split("=") for line in _lines(_SHARED / "readings.txt") for pair in line.split())


def concepts(game: str) -> Iterator[tuple[str, list[str]]]:
    """Each term, and the concepts that it stands for."""
    for heading, line in _sections(game, "concepts.txt"):
        for term in filter(None, map(str.strip, line.split(","))):
            yield term, heading


def examples(game: str) -> list[Example]:
    """The example questions, and each ruling's own titles."""
    sections = _sections(game, "examples.txt")
    titles = [
        Example(title, (r.id,)) for r in rulings().values() if r.game == game for title in map(r.title, ("en", "ja"))
    ]
    return titles + [Example(line, tuple(heading)) for heading, line in sections]


def _sections(game: str, name: str) -> Iterator[tuple[list[str], str]]:
    """Each line, with the names in the `[heading]` above it."""
    heading: list[str] = []
    for path in (_SHARED / name, folder_of(game) / "questions" / name):
        for line in _lines(path):
            if line.startswith("["):
                heading = line.strip("[]").split()
            else:
                yield heading, line


def _lines(path: Traversable) -> list[str]:
    text = path.read_text(encoding="utf-8")
    return [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("# ")]
