"""Turns a question into weighted clues: concepts, pairs of them, and the wording itself."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise

from .lexicon import CARD, FILLER, Lexicon
from .spelling import Speller, fold, in_kana, is_word, stem, units, without_romaji

Clues = dict[str, float]

LONGEST_QUESTION = 300
MOST_CONCEPTS = 24
CONCEPT, PAIR, SEQUENCE, WORD, KANA, SHAPE = 1.4, 0.65, 0.45, 0.6, 0.33, 1.1

# What an input method shows before the keys make a kana: the "k" of "ねk".
_PENDING_KEYS = re.compile(r"(?<=[ぁ-ゖ])[b-df-hj-np-tv-z]{1,2}$")
_KANJI = re.compile(r"[一-鿿]")


class ClueReader:
    def __init__(self, lexicon: Lexicon, examples: Sequence[str]) -> None:
        self._lexicon = lexicon
        self._speller = Speller(lexicon.words)
        self._rest_of_name = {name[:n]: name[n:] for name in reversed(lexicon.card_names) for n in range(1, len(name))}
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
        mentions = [concept for meaning in order for concept in meaning]
        concepts = list(dict.fromkeys(mentions))[:MOST_CONCEPTS]

        # A card counts the same by any of its names, so the name is left out of the wording.
        wording = list(text)
        for span in reversed(spans):
            if CARD in span.concepts:
                wording[span.start : span.end] = [CARD if wording[span.start].isascii() else "〇"]
        clues = _wording(wording)
        clues |= {f"@{concept}": CONCEPT for concept in concepts}
        clues |= {f"{a}+{b}": PAIR for a, b in combinations(sorted(concepts), 2)}
        clues |= {f"{a[0]}>{b[0]}": SEQUENCE for a, b in pairwise(order)}
        clues |= {f"twice:{concept}": PAIR for concept in concepts if mentions.count(concept) > 1}
        if len(order) == 1:
            clues[f"only:{concepts[0]}"] = CONCEPT
        clues[f"concepts:{min(len(order), 5)}"] = SHAPE

        # Strange words suggest another subject. An example must not count as having seen itself.
        understood = {at for span in spans for at in range(span.start, span.end)}
        strange = sum(self._seen[unit] <= is_example for at, unit in enumerate(text) if at not in understood)
        if strange:
            clues[f"strange:{min(3 * strange // (len(order) + 1), 3)}"] = SHAPE
        return clues

    def _spell(self, question: str) -> list[str]:
        folded = fold(question[: 10 * LONGEST_QUESTION]).replace("#", " ").strip()[:LONGEST_QUESTION]
        text = units(without_romaji(self._finish_card_name(folded), self._english))
        for at, unit in enumerate(text):
            if is_word(unit) and stem(unit) not in self._english:
                finished = self._speller.finish(unit) if at == len(text) - 1 else None
                text[at] = finished or self._speller.mend(unit) or unit
        return [stem(unit) for unit in text]

    def _finish_card_name(self, folded: str) -> str:
        """Answers come as people type, so a question may stop in the middle of a card's name."""
        folded = _PENDING_KEYS.sub("", folded)
        last = folded.rpartition(" ")[2]
        if len(last) < (2 if last.isascii() else 1) or last[0].isdigit():
            return folded
        rest = self._rest_of_name.get(last)
        if not rest or (last.isascii() and stem(last) in self._english) or self._lexicon.spans(units(last)):
            return folded
        return folded + rest


def is_concept(clue: str) -> bool:
    return clue[0] == "@"


def is_plain(clue: str) -> bool:
    """Whether it is one concept or a piece of wording, and not something worked out from those."""
    return not ("+" in clue or ">" in clue or ":" in clue)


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
