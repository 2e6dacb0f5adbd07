"""The text files that the look-up learns from."""

import re
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import cycle
from random import Random
from typing import NamedTuple

from ...words.voice import LANGUAGES
from ..app_help import topics
from ..cards import cards
from ..rulings import Ruling, folder_of, rulings

NOT_COVERED = "not-covered"
GAP, FILLINGS = "…", 6
ANY_CARD = "{card}"
ENOUGH = 8  # A ruling with fewer examples than this is given some, made of its own words.
_UNTAUGHT = "*"
UNCHANGED, UNCHANGED_FILLINGS = "=", 20  # The heading of words that change no answer.
_FEW_WORDS = {"en": r"(?:[^\s.]+ ?){1,4}", "ja": "[^、。]+"}
_SHARED = files(__package__) / "data"


class Example(NamedTuple):
    question: str
    ids: tuple[str, ...]


def readings() -> dict[str, str]:
    """Kanji spellings, and how each is read."""
    return dict(pair.split("=") for line in _lines(_SHARED / "readings.txt") for pair in line.split())


def concepts(game: str) -> Iterator[tuple[str, list[str]]]:
    """Each term, and the concepts that it stands for."""
    for heading, line in _sections(game, "concepts.txt"):
        for term in filter(None, map(str.strip, line.split(","))):
            yield term, heading


def examples(game: str) -> list[Example]:
    """The example questions and the titles of each ruling and topic."""
    own = [ruling for ruling in rulings().values() if ruling.game == game]
    # The shared examples say `*.tips` for whichever game's `tips` ruling, and are left out if it has none.
    named = {"*." + ruling.id.partition(".")[2]: ruling.id for ruling in own}
    written = [
        Example(line, tuple(named.get(id, id) for id in heading))
        for heading, line in _sections(game, "examples.txt")
        if all(id in named for id in heading if id.startswith("*."))
    ]
    taught = Counter(id for example in written for id in example.ids)
    frames = [example.question for example in written if example.ids == (_UNTAUGHT,)]
    made = [Example(text, (r.id,)) for r in own for text in _own_words(r, frames if taught[r.id] < ENOUGH else [])]
    made += [Example(topic.title(lang), (topic.id,)) for topic in topics().values() for lang in LANGUAGES]
    return made + [example for example in written if example.ids != (_UNTAUGHT,)]


def filled_in(written: list[Example], game: str) -> list[Example]:
    """An example with a gap stands for several, each with another example in the gap: "by accident …"."""
    whole = [example for example in written if GAP not in example.question]
    on_rules = [example for example in whole if set(example.ids) <= rulings().keys()]
    random, made = Random(0), []
    for frame, ids in (example for example in written if GAP in example.question):
        latin, is_aside = frame.replace(GAP, "").replace(ANY_CARD, "").isascii(), ids == (UNCHANGED,)
        fillers = [example for example in (whole if is_aside else on_rules) if example.question.isascii() == latin]
        names = [card.name("en" if latin else "ja") for card in cards()[game].values()]
        for filler in random.choices(fillers, k=UNCHANGED_FILLINGS if is_aside else FILLINGS):
            others = [name for name in names if name.lower() not in filler.question.lower()]
            if others or ANY_CARD not in frame:
                question = frame.replace(ANY_CARD, random.choices(others or [""])[0]).replace(GAP, filler.question)
                made.append(Example(question, filler.ids if is_aside else ids))
    return whole + made


def _own_words(ruling: Ruling, frames: list[str]) -> Iterator[str]:
    """Its titles, and in each frame a few words from its title or its answer."""
    for lang in LANGUAGES:
        yield ruling.title(lang)
        texts = [ruling.title(lang), *(passage.text(lang) for passage in ruling.answer_passages())]
        pieces = [piece for text in texts for piece in re.findall(_FEW_WORDS[lang], text)]
        fitting = [frame for frame in frames if frame.replace(GAP, "").isascii() == (lang == "en")]
        yield from (frame.replace(GAP, piece) for frame, piece in zip(fitting, cycle(pieces)))


def _sections(game: str, name: str) -> Iterator[tuple[list[str], str]]:
    """Each line, with the names in the `[heading]` above it."""
    heading: list[str] = []
    for path in (_SHARED / name, folder_of(game) / "questions" / name):
        for line in _lines(path) if path.is_file() else ():
            if line.startswith("["):
                heading = line.strip("[]").split()
            else:
                yield heading, line


def _lines(path: Traversable) -> list[str]:
    text = path.read_text(encoding="utf-8")
    return [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("# ")]
