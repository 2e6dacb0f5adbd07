"""Turns a question into weighted clues: concepts, pairs of them, and the wording itself."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise

from .lexicon import FILLER, Lexicon
from .spelling import Speller, fold, in_kana, is_word, stem, units, without_romaji

Clues = dict[str, float]

LONGEST_QUESTION = 300
MOST_CONCEPTS = 24
CONCEPT, PAIR, SEQUENCE, WORD, KANA, SHAPE = 1.0, 0.45, 0.35, 0.4, 0.22, 0.7

_KANJI = re.compile(r"[一-鿿]")


class Reader:
    def __init__(self, lexicon: Lexicon, examples: Sequence[str]) -> None:
        self._lexicon = lexicon
        self._speller = Speller(lexicon.words)
        self._seen = Counter(unit for text in examples for unit in {*map(stem, units(fold(text)))})
        self._english = {stem(word) for word in lexicon.words} | {unit for unit in self._seen if is_word(unit)}

    def clues(self, question: str, *, is_example: bool = False) -> Clues:
        """Empty when there is nothing to read."""
        text = self._spell(question)
        if not text:
            return {}
        spans = self._lexicon.spans(text)
        if not spans:
            text += self._lexicon.finish(text) if len(text) > 1 else []
            spans = self._lexicon.spans(text)
        order = [span.concepts for span in spans if FILLER not in span.concepts]
        concepts = list(dict.fromkeys(concept for meaning in order for concept in meaning))[:MOST_CONCEPTS]

        clues = _wording(text)
        clues |= {f"@{concept}": CONCEPT for concept in concepts}
        clues |= {f"{a}+{b}": PAIR for a, b in combinations(sorted(concepts), 2)}
        clues |= {f"{a[0]}>{b[0]}": SEQUENCE for a, b in pairwise(order)}
        clues[f"concepts:{min(len(order), 3)}"] = SHAPE

        # Strange words suggest another subject. An example must not count as having seen itself.
        understood = {at for span in spans for at in range(span.start, span.end)}
        strange = sum(self._seen[unit] <= is_example for at, unit in enumerate(text) if at not in understood)
        clues |= {f"strange:{n}": SHAPE for n in range(min(strange, 3))}
        return clues

    def _spell(self, question: str) -> list[str]:
        folded = fold(question[: 10 * LONGEST_QUESTION]).replace("#", " ").strip()[:LONGEST_QUESTION]
        text = units(without_romaji(folded, self._english))
        for at, unit in enumerate(text):
            if is_word(unit) and stem(unit) not in self._english:
                finished = self._speller.finish(unit) if at == len(text) - 1 else None
                text[at] = finished or self._speller.mend(unit) or unit
        return [stem(unit) for unit in text]


def is_concept(clue: str) -> bool:
    return clue[0] == "@"


def _wording(text: list[str]) -> Clues:
    words = [unit for unit in text if unit.isascii()]
    clues = dict.fromkeys(words, WORD)
    clues |= {f"{a} {b}": WORD * 0.7 for a, b in pairwise(words) if is_word(a) or is_word(b)}
    japanese = "".join(unit for unit in text if not is_word(unit))
    if not japanese.isascii():
        kana = in_kana(japanese)
        clues |= {kana[at : at + n]: KANA for n in (2, 3) for at in range(len(kana) - n + 1)}
        clues |= dict.fromkeys(_KANJI.findall(japanese), KANA)
    return clues
