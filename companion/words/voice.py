"""A voice that reads the word catalog in one language."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import cache, cached_property, lru_cache
from typing import Literal

from markupsafe import Markup, escape

from ..games.interface import Player, Problem, Term
from .furigana import with_furigana
from .phrases import catalog, phrase
from .short_names import shortened

LANGUAGES = ("en", "ja")
EASY = "ja-easy"
VOICES = (*LANGUAGES, EASY)  # What a device can choose to read.
# A name that ends in one of these is polite already.
_HONORIFICS = ("さん", "ちゃん", "くん", "君", "さま", "様", "先生", "せんせい")


@cache
def _pattern(key: str, voice: str, one: bool, html: bool) -> str:
    forms, lang = phrase(key), voice[:2]
    form = "easy" if voice == EASY and "easy" in forms else lang
    text = forms.get(f"{form}_one", forms[form]) if one else forms[form]
    if not html:
        return text
    # An easy form has no kanji, and breaks only at its spaces.
    return with_furigana(text) if form == "ja" else escape(text)


def _isolated(name: str) -> str:
    """Without this, a right-to-left name takes the words and arrows beside it along."""
    leftward = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    return f"\u2068{name}\u2069" if leftward else name


def shown_as(short: str, whole: str) -> Markup:
    """The styles draw `short`. The page's own text, which is what a voice or a screen reader gets, stays whole."""
    if short == whole:
        return escape(whole)
    return Markup('<span data-short="{}" aria-hidden="true"></span><span class="unseen">{}</span>').format(short, whole)


@lru_cache(maxsize=4096)
def marked(short: str, whole: str, attributes: str = "") -> Markup:
    return Markup(f'<bdi{attributes} translate="no">{shown_as(short, whole)}</bdi>')


class Voice:
    """`say(key, who=player, n=2)`: a phrase with its facts filled in.

    A Player becomes their name, a Term its phrase, and a tuple or list is joined. With `html`, the
    result is Markup: facts are escaped, and hard Japanese terms (never names) get furigana.
    With `html` or `isolating`, a name cannot disturb the text around it. With neither, it is left as typed.
    """

    def __init__(
        self, voice: str, names: Mapping[Player, str] | None = None, *, html: bool = False, isolating: bool = False
    ) -> None:
        self.voice = voice  # One of VOICES.
        self.lang = voice[:2]
        self.names = names or {}
        self.html = html
        self._isolating = isolating
        self.whole_names = self.names  # They differ where `names` are cut to fit.
        self.wording: str | None = None  # A section of the catalog whose phrases stand in for the usual ones.
        self._short: dict[int, Mapping[Player, str]] = {}

    def __call__(self, key: str, /, **facts: object) -> str:
        if self.wording and f"{self.wording}.{key}" in catalog():
            key = f"{self.wording}.{key}"
        pattern = _pattern(key, self.voice, facts.get("n") == 1, self.html)
        if not facts:
            return pattern
        text = str.format_map(pattern, {name: self._fact(value) for name, value in facts.items()})
        return Markup(text) if self.html else text

    def addressing(self, key: str, /, **facts: object) -> str:
        """A phrase to read aloud, which calls people politely and by their whole names."""
        return self(key, **{name: self._addressed(fact) for name, fact in facts.items()})

    def _addressed(self, fact: object) -> object:
        if isinstance(fact, tuple | list):
            return [self._addressed(each) for each in fact]
        if not isinstance(fact, Player):
            return fact
        name = self.whole_names.get(fact, fact)
        return name if name.endswith(_HONORIFICS) else self("aloud.name", name=name)

    @cached_property
    def plain(self) -> "Voice":
        """The same voice without markup, for attributes and titles."""
        if not self.html:
            return self
        plain = Voice(self.voice, self.names, isolating=True)
        plain.wording = self.wording
        return plain

    def name(self, player: Player) -> str:
        return self.names.get(player, player)

    def opaque(self, name: str) -> str:
        """Any name, made safe from its neighbours' direction and from the browser's translator."""
        return marked(name, name) if self.html else _isolated(name) if self._isolating else name

    def person(self, player: Player) -> str:
        """Within a sentence."""
        name = self.name(player)
        return marked(name, self.whole_names.get(player, player)) if self.html else self.opaque(name)

    def with_whole_names(self, text: str) -> Markup:
        """A phrase from `plain`, marked so that no name in it breaks across lines, and each is heard uncut."""
        whole = {name: self.whole_names[player] for player, name in self.names.items() if name in text}
        either = "|".join(map(re.escape, sorted(whole, key=len, reverse=True)))
        parts = re.split(f"({either})", text) if whole else [text]
        return Markup().join(Markup(f"<nobr>{shown_as(p, whole[p])}</nobr>") if p in whole else p for p in parts)

    def nameplate(self, player: Player, columns: int | None = None) -> Markup:
        """A name that stands by itself, cut to `columns` where there is no room for more."""
        if columns and columns not in self._short:
            self._short[columns] = shortened(self.names, columns)
        short = (self._short[columns] if columns else self.names).get(player, player)
        return marked(short, self.whole_names.get(player, player), ' class="name"')

    def when(self, timestamp: float, show: Literal["day", "weekday", "time", "both"] = "both") -> str:
        """In UTC, until js/page.js puts it in the reader's own zone and language."""
        moment = datetime.fromtimestamp(timestamp, UTC)
        text = format(moment, {"time": "%H:%M UTC", "both": "%Y-%m-%d %H:%M UTC"}.get(show, "%Y-%m-%d"))
        if not self.html:
            return text
        return Markup(f'<time datetime="{moment:%Y-%m-%dT%H:%MZ}" data-show="{show}">{text}</time>')

    def problem(self, problem: Problem) -> str:
        typed = problem.facts.get("name")  # Of someone who is not at the table.
        return self(problem.key, **{**problem.facts, **({"name": self.opaque(typed)} if type(typed) is str else {})})

    def join(self, parts: Iterable[object], separator: str) -> str:
        text = separator.join(map(self._fact, parts))
        return Markup(text) if self.html else text

    def sentences(self, parts: Iterable[str]) -> str:
        return self.join(parts, "" if self.voice == "ja" else " ")

    def _fact(self, value: object) -> str:
        if isinstance(value, tuple | list):
            *most, last = [self._fact(item) for item in value] or [""]
            if self.lang == "ja":
                return "、".join([*most, last])
            return f"{', '.join(most)} and {last}" if most else last
        if isinstance(value, Term):
            return self(value)
        if isinstance(value, Player):
            return str(self.person(value))
        return str(escape(value) if self.html else value)
