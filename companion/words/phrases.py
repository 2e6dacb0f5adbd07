"""The word catalog: every phrase that the app says, in each language."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

# `en` and `ja`; `easy` where `ja` has kanji that a child meets; and `en_one` and so on for when `n` is 1.
Phrase = dict[str, str]

_folders: list[Traversable] = [files(__package__) / "catalog"]


def add_phrases(folder: Traversable) -> None:
    """Take in a game's own `*.toml` files, its `readings.txt` and its `terms.txt`."""
    _folders.append(folder)
    texts.cache_clear()
    catalog.cache_clear()


@cache
def texts(ending: str) -> list[str]:
    found = (file for folder in _folders for file in folder.iterdir() if file.name.endswith(ending))
    return [file.read_text(encoding="utf-8") for file in found]


def phrase(key: str) -> Phrase:
    """Files that seem to hold the key are parsed first, so that a command which says little starts quickly."""
    first, last = key.partition(".")[0], key.rpartition(".")[2]
    for text in sorted(texts(".toml"), key=lambda text: (f"{last} = " not in text, f"[{first}" not in text)):
        if key in (phrases := _parsed(text)):
            return phrases[key]
    raise KeyError(key)


@cache
def catalog() -> dict[str, Phrase]:
    """All of them, by dotted key."""
    phrases: dict[str, Phrase] = {}
    for more in map(_parsed, texts(".toml")):
        if shared := phrases.keys() & more.keys():
            raise ValueError(f"two phrases share the key {min(shared)}")
        phrases |= more
    return phrases


@cache
def _parsed(text: str) -> dict[str, Phrase]:
    return dict(_flattened("", tomllib.loads(text)))


def _flattened(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, Phrase]]:
    for key, value in table.items():
        if isinstance(value.get("en"), str):
            yield prefix + key, value
        else:
            yield from _flattened(f"{prefix}{key}.", value)
