"""The text files under `data/` that the look-up learns from."""

from collections.abc import Iterator
from dataclasses import astuple
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ..rulings import rulings

NOT_COVERED = "not-covered"


class Example(NamedTuple):
    question: str
    ids: tuple[str, ...]


@cache
def games() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in (files(__package__) / "data" / "games").iterdir() if folder.is_dir()))


def readings() -> dict[str, str]:
    """Kanji spellings, and how each is read."""
    return dict(pair.split("=") for line in _lines("readings.txt") for pair in line.split())


def concepts(game: str) -> Iterator[tuple[str, list[str]]]:
    """Each term, and the concepts that it stands for."""
    for heading, line in _sections("concepts.txt", f"games/{game}/concepts.txt"):
        for term in filter(None, map(str.strip, line.split(","))):
            yield term, heading


def examples(game: str) -> list[Example]:
    """The example questions, and each ruling's own titles."""
    sections = _sections("examples.txt", f"games/{game}/examples.txt")
    titles = [Example(title, (r.id,)) for r in rulings().values() if r.game == game for title in astuple(r.title)]
    return titles + [Example(line, tuple(heading)) for heading, line in sections]


def _sections(*paths: str) -> Iterator[tuple[list[str], str]]:
    """Each line, with the names in the `[heading]` above it."""
    heading: list[str] = []
    for path in paths:
        for line in _lines(path):
            if line.startswith("["):
                heading = line.strip("[]").split()
            else:
                yield heading, line


def _lines(path: str) -> list[str]:
    text = files(__package__).joinpath("data", *path.split("/")).read_text(encoding="utf-8")
    return [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("# ")]
