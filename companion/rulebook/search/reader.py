"""Turns a question into weighted clues: concepts, pairs of them, and the wording itself."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, combinations, pairwise
from math import ceil
from typing import NamedTuple, Self

from msgspec import Struct

from .lexicon import CARD, FILLER, Lexicon, Span
from .negation import RULED_OUT, with_negations
from .sources import NOT_COVERED, Example
from .spelling import fold, in_kana, is_kanji, is_word, mended, stem, units, without_romaji
from .worry import without_worry

Clues = dict[str, float]

LONGEST_QUESTION = 200
MOST_CONCEPTS = 24
# How much each kind of clue counts.
CONCEPT, PAIR, SEQUENCE, WORD, KANA, SHAPE = 1.4, 0.65, 0.45, 0.6, 0.33, 1.1
# A story ends in its question. What leads up to it counts for less, and less again if it is over and done with.
LEADING_UP, BYGONE = 0.7, 0.35

# What an input method shows before the keys make a kana: the "k" of "ねk".
_PENDING_KEYS = re.compile(r"(?<=[ぁ-ゖ])[b-df-hj-np-tv-z]{1,2}$")
# Not where it is quoted (「ある？って」), and also where a story turns to the present.
_FULL_STOP = re.compile(r"[.。!?]+(?!って|と[言聞いき]|[0-9])|\b(?=(?:and|but) now\b|this time\b)|(?=今[回度]は)")


class Sentence(NamedTuple):
    text: list[str]
    spans: list[Span]
    weight: float = 1

    @property
    def meanings(self) -> list[Sequence[str]]:
        return [span.concepts for span in self.spans if FILLER not in span.concepts]


class ClueReader(Struct):
    lexicon: Lexicon
    seen: dict[str, int]  # For each word that it knows, whether it is in no question on the rules, in one, or in more.

    @classmethod
    def of(cls, lexicon: Lexicon, examples: Iterable[Example]) -> Self:
        seen = dict.fromkeys(map(stem, lexicon.words), 0)
        for question, ids in examples:
            for word in {*map(stem, units(fold(question))), *_loanwords(question)}:
                seen[word] = min(seen.get(word, 0) + (NOT_COVERED not in ids), 2)
        return cls(lexicon, dict(sorted(seen.items())))

    def clues(self, question: str, *, is_counted: bool = False) -> Clues:
        """Empty when there is nothing to read. An example that `is_counted` in `seen` must not vouch for itself."""
        folded = fold(question[: 10 * LONGEST_QUESTION]).replace("#", " ").strip()[:LONGEST_QUESTION]
        calm, doubts = without_worry(folded)
        sentences = self._sentences(calm)
        if not sentences:
            return {}
        meanings = [meaning for sentence in sentences for meaning in sentence.meanings]

        # Strange words suggest another subject.
        rest = [
            unit
            for text, spans, _ in sentences
            for at, unit in enumerate(text)
            if not any(span.start <= at < span.end for span in spans)
        ]
        rest += [
            word for word in _loanwords(question[:LONGEST_QUESTION]) if " ".join(word) + " " not in self.lexicon.terms
        ]
        strange = sum(self.seen.get(word, 0) <= is_counted for word in rest)
        clues = _meaning(sentences) | ({"doubt:": SHAPE} if doubts else {})
        for sentence in sorted(sentences, key=lambda sentence: sentence.weight):
            clues |= {clue: strength * sentence.weight for clue, strength in _wording(sentence).items()}
        clues[f"strange:{min(ceil(3 * strange / (len(meanings) + 1)), 3)}"] = 2 * SHAPE
        if not strange:
            clues |= {f"familiar:{meaning[0]}": PAIR for meaning in meanings}
        return clues

    def _sentences(self, folded: str) -> list[Sentence]:
        parts = _FULL_STOP.split(without_romaji(self._finish_card_name(folded), self.seen))
        texts = [text for text in map(units, parts) if text]
        sentences = []
        for typed in texts:
            is_last = typed is texts[-1]
            text = self._spell(typed, may_be_unfinished=is_last)
            if len(texts) == 1 and len(text) > 1 and not self.lexicon.spans(text):
                text += self.lexicon.finish(text)
            spans = with_negations(self.lexicon.spans(text), text)
            is_bygone = any("bygone" in span.concepts for span in spans)
            sentences.append(Sentence(text, spans, 1 if is_last else BYGONE if is_bygone else LEADING_UP))
        return sentences

    def _spell(self, typed: Sequence[str], *, may_be_unfinished: bool) -> list[str]:
        text = list(typed)
        for at, unit in enumerate(text):
            if is_word(unit) and stem(unit) not in self.seen:
                is_unfinished = may_be_unfinished and at == len(text) - 1 and len(unit) >= 3
                finished = next((w for w in self.lexicon.words if w.startswith(unit)), None) if is_unfinished else None
                text[at] = finished or mended(unit, self.lexicon.words) or unit
        return [stem(unit) for unit in text]

    def _finish_card_name(self, folded: str) -> str:
        """Answers come as people type, so a question may stop in the middle of a card's name."""
        folded = _PENDING_KEYS.sub("", folded)
        last = folded.rpartition(" ")[2]
        if len(last) < (2 if last.isascii() else 1) or last[0].isdigit():
            return folded
        name = next((name for name in self.lexicon.card_names if name.startswith(last)), None)
        if not name or (last.isascii() and stem(last) in self.seen) or self.lexicon.spans(units(last)):
            return folded
        return folded + name[len(last) :]


def is_plain(clue: str) -> bool:
    """Whether it is one concept or a piece of wording, and not something worked out from those."""
    return not ("+" in clue or ">" in clue or ":" in clue)


def _loanwords(question: str) -> list[str]:
    """Katakana marks a whole word, which is otherwise hard to find in Japanese."""
    return [fold(word) for word in re.findall("[ァ-ヶ][ァ-ヶー]+", question)]


def _meaning(sentences: Sequence[Sentence]) -> Clues:
    """From the concepts of each term in turn."""
    meanings = [meaning for sentence in sentences for meaning in sentence.meanings]
    mentions = [concept for meaning in meanings for concept in meaning]
    weights: dict[str, float] = {}
    for sentence in sentences:
        for concept in chain.from_iterable(sentence.meanings):
            weights[concept] = max(weights.get(concept, 0), sentence.weight)
    concepts = list(weights)[-MOST_CONCEPTS:]
    clues = {f"@{concept}": CONCEPT * weights[concept] for concept in concepts}
    clues |= {f"{a}+{b}": PAIR * min(weights[a], weights[b]) for a, b in combinations(sorted(concepts), 2)}
    for sentence in sentences:
        clues |= {f"{a[0]}>{b[0]}": SEQUENCE * sentence.weight for a, b in pairwise(sentence.meanings)}
    clues |= {f"twice:{concept}": PAIR for concept in concepts if mentions.count(concept) > 1}
    # Of several cards, the one named last is most often the one in question.
    cards = [meaning[0] for meaning in meanings if CARD in meaning]
    if cards:
        clues[f"card:{cards[-1]}"] = CONCEPT * weights[cards[-1]]
    if len(meanings) == 1:
        clues[f"only:{concepts[0]}"] = CONCEPT
    clues[f"concepts:{min(len(meanings), 5)}"] = SHAPE
    return clues


def _wording(sentence: Sentence) -> Clues:
    # A card counts the same by any of its names, so the name is left out. So is whatever was ruled out.
    text = list(sentence.text)
    for span in reversed(sentence.spans):
        if CARD in span.concepts or RULED_OUT in span.concepts:
            text[span.start : span.end] = [CARD if text[span.start].isascii() else "〇"]
    words = [unit for unit in text if unit.isascii()]
    clues = dict.fromkeys(words, WORD)
    clues |= {f"{a} {b}": WORD * 0.7 for a, b in pairwise(words) if is_word(a) or is_word(b)}
    japanese = "".join(unit for unit in text if not is_word(unit))
    # English shows that it is a question, and of what kind, at its start, and Japanese at its end.
    if japanese.isascii():
        clues |= {f"first:{' '.join(words[:n])}": WORD for n in (1, 2)}
    else:
        kana = in_kana(japanese)
        clues |= {f"last:{kana[-n:]}": SEQUENCE for n in (1, 2, 3)}
        clues |= {kana[at : at + n]: KANA for n in (2, 3) for at in range(len(kana) - n + 1)}
        clues |= dict.fromkeys(filter(is_kanji, japanese), KANA)
    return clues
