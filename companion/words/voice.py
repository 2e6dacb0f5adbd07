"""A voice that reads the word catalog in one language."""

from collections.abc import Iterable, Mapping
from functools import cache

from markupsafe import Markup, escape

from ..games.interface import Player, Problem, Term
from .furigana import with_furigana
from .phrases import catalog

LANGUAGES = ("en", "ja")
EASY = "ja-easy"
VOICES = (*LANGUAGES, EASY)  # What a device can choose to read.
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


@cache
def _pattern(key: str, voice: str, one: bool, html: bool) -> str:
    phrase, lang = catalog()[key], voice[:2]
    text = phrase.get(f"{lang}_one", phrase[lang]) if one else phrase[lang]
    if voice == EASY:
        text = phrase.get("easy", text).translate(_TO_HIRAGANA)
    if not html:
        return text
    return with_furigana(text) if lang == "ja" else escape(text)


class Voice:
    """`say(key, who=player, n=2)`: a phrase with its facts filled in.

    A Player becomes their name, a Term its phrase, and a tuple or list is joined. With `html`, the
    result is Markup: facts are escaped, and hard Japanese terms (never names) get furigana.
    """

    def __init__(self, voice: str, names: Mapping[Player, str] | None = None, *, html: bool = False) -> None:
        self.voice = voice  # One of VOICES.
        self.lang = voice[:2]
        self.names = names or {}
        self.html = html

    def __call__(self, key: str, /, **facts: object) -> str:
        pattern = _pattern(key, self.voice, facts.get("n") == 1, self.html)
        if not facts:
            return pattern
        text = str.format_map(pattern, {name: self._fact(value) for name, value in facts.items()})
        return Markup(text) if self.html else text

    @property
    def plain(self) -> "Voice":
        """The same voice without markup, for attributes, titles and files."""
        return Voice(self.voice, self.names) if self.html else self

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
