"""Chooses the rulings to offer, or none."""

from collections import Counter
from functools import cache
from itertools import chain
from math import exp, log
from threading import Lock

from . import sources
from .lexicon import Lexicon
from .model import Model
from .reader import ClueReader, Clues, is_plain
from .sources import NOT_COVERED

DECLINE_AT = 0.6
# How likely the answer in each place must be, next to the best one, to be offered.
WORTH_OFFERING = (1, 0.002, 0.004, 0.05, 0.05)

_building = Lock()


def look_up(question: str, game: str | None = None) -> list[str]:
    """Ruling ids, best first and at most five; none where the rules do not cover the question.

    With no `game`, every game is searched. The first call for a game fits its model.
    """
    if game is not None and game not in sources.games():
        raise ValueError(f"unknown game {game!r}")
    with _building:
        indexes = [_index(name) for name in ([game] if game else sources.games())]
    read = [(index, index.reader.clues(question)) for index in indexes]
    if not all(clues for _, clues in read):
        return []

    fits = [index.fit(clues) for index, clues in read]
    shares = [exp(fit - max(fits)) for fit in fits]
    chances: dict[str, float] = {}
    for (index, clues), share in zip(read, shares, strict=True):
        for label, chance in index.model.chances(clues).items():
            chances[label] = chances.get(label, 0) + chance * share / sum(shares)

    if chances.pop(NOT_COVERED) >= DECLINE_AT:
        return []
    best = sorted(chances, key=chances.__getitem__, reverse=True)
    return [id for id, least in zip(best, WORTH_OFFERING, strict=False) if chances[id] >= least * chances[best[0]]]


class Index:
    """What one game's examples teach."""

    def __init__(self, game: str) -> None:
        examples = sources.examples(game)
        self.reader = ClueReader(Lexicon(sources.concepts(game)), [example.question for example in examples])
        questions = [self.reader.clues(example.question, is_example=True) for example in examples]
        self.model = Model(questions, [example.ids for example in examples])
        covered = [clues for clues, example in zip(questions, examples, strict=True) if NOT_COVERED not in example.ids]
        usage = Counter(chain.from_iterable(covered))
        self._usage = {clue: 0.5 * log(1 + 5000 * n / len(covered)) for clue, n in usage.items() if is_plain(clue)}

    def fit(self, clues: Clues) -> float:
        """How much the question sounds like this game, on a log scale."""
        return sum(weight * self._usage.get(clue, 0) for clue, weight in clues.items())


_index = cache(Index)
