"""Finds the concepts in a question, whichever language and words it uses for them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from msgspec import Struct

from .spelling import fold, in_kana, is_word, slips, stem, units

ANY_NUMBER = "#"
FILLER = "-"
CARD = "card"
# Shorter runs of kana turn up inside too many other words, so those are listed one by one.
SHORTEST_READING = 3


class Span(NamedTuple):
    start: int
    end: int
    concepts: Sequence[str]


class Lexicon(Struct):
    """Flat, so that a stored one is ready as soon as it is read."""

    # A term's key is its units, each followed by a space. Every beginning of a term is a key too, with no concepts.
    terms: dict[str, str]
    words: list[str]  # The English words in the terms, shortest first.
    card_names: list[str]

    @classmethod
    def of(cls, terms: Iterable[tuple[str, list[str]]]) -> Self:
        lexicon, words = cls({}, [], []), set[str]()
        for term, concepts in terms:
            folded = fold(term)
            words.update(filter(is_word, units(folded)))
            reading = in_kana(folded)
            spellings = [folded, reading] if reading != folded and len(reading) >= SHORTEST_READING else [folded]
            if CARD in concepts:
                lexicon.card_names += [spelling for spelling in spellings if " " not in spelling]
                if re.fullmatch("[ぁ-ゖ]{4,}", reading):
                    spellings += sorted(slips(reading))
            for spelling in spellings:
                lexicon._add(spelling, concepts)
        lexicon.words = sorted(words, key=lambda word: (len(word), word))
        return lexicon

    def spans(self, text: Sequence[str]) -> list[Span]:
        """The terms that cover the text best without overlapping, favouring long ones."""
        best: list[tuple[float, tuple[Span, ...]]] = [(0, ())] * (len(text) + 1)
        for start in reversed(range(len(text))):
            best[start] = best[start + 1]
            for end, concepts in self._matches("", text, start):
                score = best[end][0] + (end - start) ** 1.5
                if score >= best[start][0]:
                    best[start] = (score, (Span(start, end, concepts.split()), *best[end][1]))
        return list(best[0][1])

    def finish(self, start: Sequence[str]) -> list[str]:
        """What is missing from the shortest term that begins this way."""
        begun = " ".join(start) + " "
        if begun not in self.terms:
            return []
        whole = (key for key, concepts in self.terms.items() if key.startswith(begun) and concepts not in ("", FILLER))
        return min(whole, key=lambda key: key.count(" "), default=begun)[len(begun) :].split()

    def _add(self, term: str, concepts: list[str]) -> None:
        key = ""
        for unit in units(term):
            key += stem(unit) + " "
            self.terms.setdefault(key, "")
        if key:
            self.terms[key] = " ".join(dict.fromkeys(self.terms[key].split() + concepts))

    def _matches(self, key: str, text: Sequence[str], start: int) -> list[tuple[int, str]]:
        """Where each term that goes on from `key` ends. One with the very number comes after one with any number."""
        found = []
        for at in range(start, len(text)):
            if text[at].isdigit() and (numbered := f"{key}{ANY_NUMBER} ") in self.terms:
                found += [(at + 1, self.terms[numbered]), *self._matches(numbered, text, at + 1)]
            key += text[at] + " "
            if key not in self.terms:
                break
            found.append((at + 1, self.terms[key]))
        return [(end, concepts) for end, concepts in found if concepts]
