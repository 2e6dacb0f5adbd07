"""Readings of card names and the games' terms.

Every Japanese page carries them, since the voice pronounces a term by its reading. base.css shows them only in easy
Japanese, where a phrase has no easy form, and inside `class="taught"`.
"""

import re
from functools import cache

from markupsafe import Markup, escape

from .line_breaks import KANJI, with_whole_terms
from .phrases import texts

# Only a whole run of kanji is a term: 場 is ば alone, but not in 場合.
_KANJI_RUN = re.compile(f"{KANJI}+")


@cache
def _readings(*files: str) -> dict[str, str]:
    lines = (line.split() for text in files for line in text.splitlines() if line and not line.startswith("#"))
    return dict(lines)


def readings() -> dict[str, str]:
    """From each game's `words/readings.txt`."""
    return _readings(*texts("readings.txt"))


def with_furigana(text: str) -> Markup:
    """Escape `text`, mark up the readings of the terms in it, and keep each term on one line."""
    known = readings()

    def ruby(run: re.Match[str]) -> str:
        return f"<ruby>{run[0]}<rt>{known[run[0]]}</rt></ruby>" if run[0] in known else run[0]

    return Markup(_KANJI_RUN.sub(ruby, with_whole_terms(str(escape(text)))))
