"""The word catalog, and a voice that reads it in one language."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from markupsafe import Markup, escape

from ..games.interface import Player, Problem, Term
from .furigana import with_furigana

LANGUAGES = ("en", "ja")


@cache
def catalog() -> dict[str, dict[str, str]]:
    """Every phrase in `catalog/*.toml` by its dotted key: `en`, `ja`, and `en_one` for when `n` is 1."""
    phrases: dict[str, dict[str, str]] = {}

    def collect(prefix: str, table: dict[str, Any]) -> None:
        for key, value in table.items():
            if isinstance(value.get("en"), str):
                if phrases.setdefault(prefix + key, value) is not value:
                    raise ValueError(f"two phrases share the key {prefix + key}")
            else:
                collect(f"{prefix}{key}.", value)

    for file in (files("companion.words") / "catalog").iterdir():
        if file.name.endswith(".toml"):
            collect("", tomllib.loads(file.read_text(encoding="utf-8")))
    return phrases


@cache
def _pattern(key: str, lang: str, one: bool, html: bool) -> str:
    phrase = catalog()[key]
    text = phrase.get(f"{lang}_one", phrase[lang]) if one else phrase[lang]
    if not html:
        return text
    return with_furigana(text) if lang == "ja" else escape(text)


class Voice:
    """`say(key, who=player, n=2)`: a phrase with its facts filled in.

    A Player becomes their name, a Term its phrase, and a tuple or list is joined. With `html`, the
    result is Markup: facts are escaped, and hard Japanese terms (never names) get furigana.
    """

    def __init__(self, lang: str, names: Mapping[Player, str] | None = None, *, html: bool = False) -> None:
        self.lang = lang
        self.names = names or {}
        self.html = html

    def __call__(self, key: str, /, **facts: object) -> str:
        pattern = _pattern(key, self.lang, facts.get("n") == 1, self.html)
        if not facts:
            return pattern
        text = str.format_map(pattern, {name: self._fact(value) for name, value in facts.items()})
        return Markup(text) if self.html else text

    @property
    def plain(self) -> "Voice":
        """The same voice without markup, for attributes, titles and files."""
        return Voice(self.lang, self.names) if self.html else self

    def name(self, player: Player) -> str:
        return self.names.get(player, player)

    def problem(self, problem: Problem) -> str:
        return self(problem.key, **problem.facts)

    def join(self, parts: Iterable[object], separator: str) -> str:
        text = separator.join(map(self._fact, parts))
        return Markup(text) if self.html else text

    def sentences(self, parts: Iterable[str]) -> str:
        return self.join(parts, "" if self.lang == "ja" else " ")

    def _fact(self, value: object) -> str:
        if isinstance(value, tuple | list):
            *most, last = [self._fact(item) for item in value] or [""]
            if self.lang == "ja":
                return "、".join([*most, last])
            return f"{', '.join(most)} and {last}" if most else last
        if isinstance(value, Term):
            return self(value)
        if isinstance(value, Player):
            value = self.name(value)
        return str(escape(value) if self.html else value)
