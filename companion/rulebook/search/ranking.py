"""Chooses the rulings to offer, or none."""

from collections import Counter
from functools import cache
from math import exp, log
from threading import Lock

from . import sources
from .lexicon import Lexicon
from .model import Model
from .reader import Clues, Reader
from .sources import NOT_COVERED

MOST_ANSWERS = 5
DECLINE_AT = 0.4
# A runner-up is offered when it is at least this likely, next to the best answer.
RUNNER_UP = 0.003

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
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:MOST_ANSWERS]
    return [label for label in best if chances[label] >= RUNNER_UP * chances[best[0]]]


class Index:
    """What one game's examples teach."""

    def __init__(self, game: str) -> None:
        examples = sources.examples(game)
        self.reader = Reader(Lexicon(sources.concepts(game)), [example.question for example in examples])
        questions = [self.reader.clues(example.question, is_example=True) for example in examples]
        self.model = Model(questions, [example.ids for example in examples])
        covered = [clues for clues, example in zip(questions, examples, strict=True) if NOT_COVERED not in example.ids]
        self._usage = Counter(clue for clues in covered for clue in clues if "+" not in clue and ">" not in clue)

    def fit(self, clues: Clues) -> float:
        """How much the question sounds like this game, on a log scale."""
        return sum(weight * log(1 + 3 * self._usage[clue]) for clue, weight in clues.items() if ":" not in clue)


_index = cache(Index)
