"""Finds the concepts in a question, whichever language and words it uses for them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .spelling import fold, in_kana, is_word, stem, units

ANY_NUMBER = "#"
FILLER = "-"
# Shorter runs of kana turn up inside too many other words, so those are listed one by one.
SHORTEST_READING = 3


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
        for term, concepts in terms:
            folded = fold(term)
            self.words.update(filter(is_word, units(folded)))
            self._add(folded, concepts)
            reading = in_kana(folded)
            if reading != folded and len(reading) >= SHORTEST_READING:
                self._add(reading, concepts)

    def spans(self, text: Sequence[str]) -> list[Span]:
        """The terms that cover the text best without overlapping, favouring long ones."""
        best: list[tuple[float, list[Span]]] = [(0, [])] * (len(text) + 1)
        for start in reversed(range(len(text))):
            best[start] = best[start + 1]
            nodes, end = [self._root], start
            while nodes and end < len(text):
                keys = (text[end], ANY_NUMBER) if text[end].isdigit() else (text[end],)
                nodes = [node.after[key] for node in nodes for key in keys if key in node.after]
                end += 1
                for node in nodes:
                    if node.concepts:
                        score = best[end][0] + (end - start) ** 1.5
                        if score >= best[start][0]:
                            best[start] = (score, [Span(start, end, node.concepts), *best[end][1]])
                        break
        return best[0][1]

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
            node = node.after.setdefault(stem(unit), _Node())
        node.concepts += [concept for concept in concepts if concept not in node.concepts]
