"""Rulings: what the rules say, on whose word, and under which table options."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources.abc import Traversable
from itertools import groupby
from types import MappingProxyType
from typing import Any, Literal

from ..games import GAMES
from ..games.options import option_fields
from ..words.phrases import phrase
from ..words.voice import EASY

Basis = Literal["publisher", "errata", "commentary", "reading"]
TableOptions = Mapping[str, object]

_folders: dict[str, Traversable] = {}
_CHAPTERS = ("game", "cards")


@dataclass(frozen=True)
class Text:
    """The same words in each language or voice: `title("ja")`."""

    en: str
    ja: str
    easy: str | None = None  # Easy Japanese, with no kanji.

    def __call__(self, voice: str) -> str:
        return {"en": self.en, "ja": self.ja, EASY: self.easy or self.ja}[voice]

    def filled(self, facts: Mapping[str, object]) -> "Text":
        return Text(self.en.format_map(facts), self.ja.format_map(facts), self.easy and self.easy.format_map(facts))


_SPACE = Text(" ", "", " ")
_STOP = Text(".", "。")
_OURS = Text(" (our reading)", "（本アプリの解釈）", "（アプリの きまり）")
_ALL_OURS = Text(" (all our reading)", "（すべて本アプリの解釈）", "（アプリの きまり）")
_ALTERNATIVE = Text("If the table chose “{}”: ", "設定が「{}」なら：")


@dataclass(frozen=True)
class Source:
    """Whose word a basis is, and how far to trust it."""

    name: Text
    note: Text
    url: str | None = None


@dataclass(frozen=True)
class Option:
    """A table option. One with no `values` is a number, which passages quote as `{id}`."""

    id: str
    name: Text
    default: object
    values: Mapping[str, Text]

    def chosen(self, options: TableOptions | None) -> object:
        value = (options or {}).get(self.id, self.default)
        if self.values and value not in self.values:
            raise ValueError(f"{value!r} is not a value of {self.id}")
        return value


@dataclass(frozen=True)
class Setting:
    """One value of one table option."""

    option: str
    value: str
    label: Text
    is_default: bool


@dataclass(frozen=True)
class Passage:
    """A sentence or so. `reading` says it is our decision; `when`, that it holds under one setting only."""

    text: Text
    reading: bool = False
    when: Setting | None = None

    def marked(self, voice: str) -> str:
        """As plain text. The mark goes inside the full stop, so that it claims this sentence alone."""
        if not self.reading:
            return self.text(voice)
        return self.text(voice).removesuffix(_STOP(voice)) + _OURS(voice) + _STOP(voice)


@dataclass(frozen=True)
class Book:
    """What is common to one game's rulings."""

    game: str
    name: Text
    credit: Text
    sources: Mapping[str, Source]
    options: Mapping[str, Option]

    def passages(self, entries: Iterable[Mapping[str, Any]], *, reading: bool = False) -> tuple[Passage, ...]:
        return tuple(self._passage(**{"reading": reading, **entry}) for entry in entries)

    def _passage(self, *, reading: bool, when: str | None = None, **words: str) -> Passage:
        return Passage(Text(**words), reading, self.setting(when) if when else None)

    def setting(self, spelt: str) -> Setting:
        """From `option=value`."""
        name, value = spelt.split("=")
        option = self.options[name]
        return Setting(name, value, option.values[value], value == option.default)

    def select(self, passages: Iterable[Passage], options: TableOptions | None) -> tuple[Passage, ...]:
        """Those that hold at a table with these options. With None, the defaults and then the alternatives."""
        chosen = {name: option.chosen(options) for name, option in self.options.items()}
        holding: list[Passage] = []
        others: list[Passage] = []
        for passage in passages:
            holds = passage.when is None or chosen[passage.when.option] == passage.when.value
            (holding if holds else others).append(replace(passage, text=passage.text.filled(chosen)))
        return (*holding, *others) if options is None else tuple(holding)


@dataclass(frozen=True)
class Correction:
    """What an erratum changed."""

    before: Text
    after: Text


@dataclass(frozen=True)
class Ruling:
    id: str
    game: str
    chapter: str  # "game" or "cards"
    basis: Basis
    title: Text
    question: Text  # What the empty question box offers for it: its title, unless it has a question.
    related: tuple[str, ...]
    option: tuple[str, ...]  # The table options that change its answer or its detail.
    describes: Setting | None  # The one setting that the whole ruling is about, such as an edition.
    exception_to: str | None  # The id of the ordinary rule that it departs from.
    mishap: bool  # It is about a slip at the table, so it comes with the ways to put the log right.
    example: Passage | None
    correction: Correction | None
    _answer: tuple[Passage, ...]
    _detail: tuple[Passage, ...]

    @property
    def source(self) -> Source:
        return books()[self.game].sources[self.basis]

    def holds(self, options: TableOptions | None) -> bool:
        """False at a table that chose another setting than the one it describes."""
        if options is None or self.describes is None:
            return True
        return books()[self.game].options[self.describes.option].chosen(options) == self.describes.value

    def answer_passages(self, options: TableOptions | None = None) -> tuple[Passage, ...]:
        return books()[self.game].select(self._answer, options)

    def detail_passages(self, options: TableOptions | None = None) -> tuple[Passage, ...]:
        return books()[self.game].select(self._detail, options)

    def answer(self, voice: str, options: TableOptions | None = None) -> str:
        """The short answer as plain text: for a table with these options, or the default and its alternatives."""
        passages = self.answer_passages(options)
        all_ours = len(passages) > 1 and all(passage.reading for passage in passages)
        parts = []
        for when, run in groupby(passages, key=lambda passage: passage.when):
            label = (
                _ALTERNATIVE(voice).format(when.label(voice))
                if options is None and when and not when.is_default
                else ""
            )
            parts.append(label + _SPACE(voice).join(p.text(voice) if all_ours else p.marked(voice) for p in run))
        return _SPACE(voice).join(parts) + (_ALL_OURS(voice) if all_ours else "")


def add_book(game: str, folder: Traversable) -> None:
    """Take in a game's `rulebook/` and `questions/`, before any is read."""
    _folders[game] = folder


def game_ids() -> list[str]:
    return list(_folders)


def folder_of(game: str) -> Traversable:
    return _folders[game]


def read(game: str, name: str) -> dict[str, Any]:
    """One of a game's data files. One that it does without is empty."""
    file = _folders[game] / "rulebook" / f"{name}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


@cache
def books() -> Mapping[str, Book]:
    """Each game's name, credit, sources and options, by game id."""
    return MappingProxyType({game: _book(game) for game in _folders})


@cache
def rulings() -> Mapping[str, Ruling]:
    """Every ruling by its id, in rulebook order."""
    found: dict[str, Ruling] = {}
    for book in books().values():
        for chapter in _CHAPTERS:
            for entry in read(book.game, f"rulings-{chapter}").get("ruling", ()):
                if entry["id"] in found:
                    raise ValueError(f"two rulings share the id {entry['id']}")
                found[entry["id"]] = _ruling(book, chapter, **entry)
    return MappingProxyType(found)


def _book(game: str) -> Book:
    data = read(game, "book")
    sources = {
        basis: Source(Text(**entry["name"]), Text(**entry["note"]), entry.get("url"))
        for basis, entry in data["source"].items()
    }
    options = {}
    for name, default, choices, _ in option_fields(GAMES[game]):
        labels = {value: _phrase(f"{game}.option.{name}.{value}") for value in choices}
        options[name] = Option(name, _phrase(f"{game}.option.{name}.title"), default, labels)
    return Book(game, _phrase(f"{game}.name"), Text(**data["credit"]), sources, options)


def _phrase(key: str) -> Text:
    forms = phrase(key)
    return Text(forms["en"], forms["ja"], forms.get("easy"))


def _ruling(
    book: Book,
    chapter: str,
    *,
    id: str,
    basis: Basis,
    title: dict[str, str],
    answer: list[dict[str, Any]],
    detail: Iterable[dict[str, Any]] = (),
    related: Iterable[str] = (),
    question: dict[str, str] | None = None,
    describes: str | None = None,
    exception_to: str | None = None,
    mishap: bool = False,
    example: dict[str, Any] | None = None,
    correction: dict[str, dict[str, str]] | None = None,
) -> Ruling:
    ours = basis == "reading"
    short, long = book.passages(answer, reading=ours), book.passages(detail, reading=ours)
    option = tuple(
        name
        for name in book.options
        if any((p.when and p.when.option == name) or f"{{{name}}}" in p.text.en for p in short + long)
    )
    return Ruling(
        id=id,
        game=book.game,
        chapter=chapter,
        basis=basis,
        title=Text(**title),
        question=Text(**question or title),
        related=tuple(related),
        option=option,
        describes=book.setting(describes) if describes else None,
        exception_to=exception_to,
        mishap=mishap,
        example=book.passages([example], reading=ours)[0] if example else None,
        correction=Correction(Text(**correction["before"]), Text(**correction["after"])) if correction else None,
        _answer=short,
        _detail=long,
    )
