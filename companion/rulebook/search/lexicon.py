"""Finds the concepts in a question, whichever language and words it uses for them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .spelling import fold, in_kana, is_word, slips, stem, units

ANY_NUMBER = "#"
FILLER = "-"
CARD = "card"
# Shorter runs of kana turn up inside too many other words, so those are listed one by one.
SHORTEST_READING = 3
_LONG_KANA = re.compile("[ぁ-ゖ]{4,}")


class Span(NamedTuple):
    start: int
    end: int
    concepts: Sequence[str]


@dataclass(slots=True)
class _Node:
    concepts: list[str] = field(default_factory=list)
    after: dict[str, "_Node"] = field(default_factory=dict)


class Lexicon:
    def __init__(self, terms: Iterable[tuple[str, list[str]]]) -> None:
        self._root = _Node()
        self.words: set[str] = set()
        self.card_names: list[str] = []
        for term, concepts in terms:
            folded = fold(term)
            self.words.update(filter(is_word, units(folded)))
            reading = in_kana(folded)
            spellings = [folded, reading] if reading != folded and len(reading) >= SHORTEST_READING else [folded]
            if CARD in concepts:
                self.card_names += [spelling for spelling in spellings if " " not in spelling]
                if _LONG_KANA.fullmatch(reading):
                    spellings += sorted(slips(reading))
            for spelling in spellings:
                self._add(spelling, concepts)

    def spans(self, text: Sequence[str]) -> list[Span]:
        """The terms that cover the text best without overlapping, favouring long ones."""
        best: list[tuple[float, tuple[Span, ...]]] = [(0, ())] * (len(text) + 1)
        for start in reversed(range(len(text))):
            best[start] = best[start + 1]
            for end, concepts in _matches(self._root, text, start):
                score = best[end][0] + (end - start) ** 1.5
                if score >= best[start][0]:
                    best[start] = (score, (Span(start, end, concepts), *best[end][1]))
        return list(best[0][1])

    def finish(self, start: Sequence[str]) -> list[str]:
        """What is missing from the shortest term that begins this way."""
        node = self._root
        for unit in start:
            if unit not in node.after:
                return []
            node = node.after[unit]
        queue: list[tuple[_Node, list[str]]] = [(node, [])]
        for node, rest in queue:
            if node.concepts and node.concepts != [FILLER]:
                return rest
            queue.extend((after, [*rest, unit]) for unit, after in node.after.items())
        return []

    def _add(self, term: str, concepts: list[str]) -> None:
        node = self._root
        for unit in units(term):
            key = stem(unit)
            node = node.after.get(key) or node.after.setdefault(key, _Node())
        node.concepts += [concept for concept in concepts if concept not in node.concepts]


def _matches(node: _Node, text: Sequence[str], start: int) -> list[tuple[int, list[str]]]:
    """Where each term that starts here ends. A term with the very number comes after one with any number."""
    found = []
    for at in range(start, len(text)):
        if text[at].isdigit() and (number := node.after.get(ANY_NUMBER)):
            found += [(at + 1, number.concepts)] if number.concepts else []
            found += _matches(number, text, at + 1)
        if text[at] not in node.after:
            break
        node = node.after[text[at]]
        if node.concepts:
            found.append((at + 1, node.concepts))
    return found
