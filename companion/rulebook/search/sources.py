"""The text files that the look-up learns from."""

import re
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import cycle
from typing import NamedTuple
from zlib import crc32

from ...words.voice import LANGUAGES
from ..rulings import Ruling, folder_of, rulings

NOT_COVERED = "not-covered"
GAP, FILLINGS = "…", 6
ENOUGH = 8  # A ruling with fewer examples than this is given some, made of its own words.
_UNTAUGHT = "*"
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
    """The example questions and each ruling's titles."""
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
    return made + [example for example in written if example.ids != (_UNTAUGHT,)]


def filled_in(written: list[Example]) -> list[Example]:
    """An example with a gap stands for several, each with another example in the gap: "by accident …"."""
    whole = [example for example in written if GAP not in example.question]
    covered = [example.question for example in whole if NOT_COVERED not in example.ids]
    by_script = {latin: [text for text in covered if text.isascii() == latin] for latin in (True, False)}
    made = []
    for frame, ids in (example for example in written if GAP in example.question):
        fillers = by_script[frame.replace(GAP, "").isascii()]
        start = crc32(frame.encode())
        made += [
            Example(frame.replace(GAP, fillers[(start + n * len(fillers) // FILLINGS) % len(fillers)]), ids)
            for n in range(FILLINGS)
        ]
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
