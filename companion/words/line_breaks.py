"""Keeps the games' own words on one line. Browsers otherwise break Japanese between almost any two letters.

The mark is an element rather than a joining character, so that what is copied, searched for or read aloud is unchanged.
"""

import re
from functools import cache

from .phrases import texts

KANJI = "[一-鿿々]"
_OPENING, _CLOSING = "[「（]*", "[」）、。！？：・]*"
_SENTENCE = re.compile(r"[{、。？]|.{20}")


@cache
def _terms(*files: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """What finds a term with its punctuation, and how each term is written in a page."""
    lines = [line for text in files for line in text.splitlines() if not line.startswith("#")]
    written = {term.replace("|", ""): term.replace("|", "<wbr>") for line in lines for term in line.split()}
    either = "|".join(map(re.escape, sorted(written, key=len, reverse=True)))
    # Furigana go by whole runs of kanji, so a term must not begin or end inside one.
    edge = f"(?!(?<={KANJI}){KANJI})"
    return re.compile(f"({_OPENING}){edge}({either}){edge}({_CLOSING})"), written


def with_whole_terms(html: str) -> str:
    """Mark the terms from each `terms.txt` in escaped text.

    A label of a few words is left alone, since a flex button would lay its pieces out as columns.
    """
    finder, written = _terms(*texts("terms.txt"))
    if html not in written and not _SENTENCE.search(html):
        return html
    # The styles join a name to what follows it, which is right for a particle but not for a quotation.
    html = html.replace("}「", "}<wbr>「")
    html = finder.sub(lambda found: f"<nobr>{found[1]}{written[found[2]]}{found[3]}</nobr>", html)
    # Chromium does not break between two marks, even at the end of a sentence.
    return re.sub("(?<=[、。！？：]</nobr>)(?=<nobr>)", "<wbr>", html)
