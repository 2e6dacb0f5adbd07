"""The word catalog: every phrase that the app says, in each language."""

import tomllib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

_folders: list[Traversable] = [files(__package__) / "catalog"]


def add_phrases(folder: Traversable) -> None:
    """Take in a game's own `*.toml` files."""
    _folders.append(folder)
    catalog.cache_clear()


@cache
def catalog() -> dict[str, dict[str, str]]:
    """By dotted key: `en`, `ja`, `en_one` for when `n` is 1, and `easy` where `ja` has kanji that a child meets."""
    phrases: dict[str, dict[str, str]] = {}

    def collect(prefix: str, table: dict[str, Any]) -> None:
        for key, value in table.items():
            if isinstance(value.get("en"), str):
                if phrases.setdefault(prefix + key, value) is not value:
                    raise ValueError(f"two phrases share the key {prefix + key}")
            else:
                collect(f"{prefix}{key}.", value)

    for file in (file for folder in _folders for file in folder.iterdir()):
        if file.name.endswith(".toml"):
            collect("", tomllib.loads(file.read_text(encoding="utf-8")))
    return phrases
