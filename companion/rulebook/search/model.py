"""A softmax regression, small enough to fit each time the program starts."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from .reader import Clues, is_concept

PASSES = 6
BATCH = 12
STEP = 0.3
DROPOUT = 0.25
KINSHIP = 0.3

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]


class Model:
    def __init__(self, questions: Sequence[Clues], answers: Sequence[Sequence[str]]) -> None:
        self.labels = sorted({label for labels in answers for label in labels})
        counts = Counter(chain.from_iterable(questions))
        kept = (clue for clue, n in counts.items() if n > 1 or is_concept(clue))
        self._rows = {clue: row for row, clue in enumerate(kept)}
        self._weights = self._fit(questions, self._targets(answers))

    def chances(self, clues: Clues) -> dict[str, float]:
        rows, values = self._encode([clues])
        return dict(zip(self.labels, _softmax(values[0] @ self._weights[rows]).tolist(), strict=True))

    def _encode(self, questions: Sequence[Clues]) -> tuple[Rows, Floats]:
        """The questions as a dense matrix, over just the rows of weights that they touch."""
        rows = np.fromiter(map(self._rows.get, chain.from_iterable(questions), repeat(-1)), np.intp)
        strengths = np.fromiter(chain.from_iterable(clues.values() for clues in questions), np.float32)
        lines = np.repeat(np.arange(len(questions)), [len(clues) for clues in questions])
        known = rows >= 0
        touched, columns = np.unique(rows[known], return_inverse=True)
        values = np.zeros((len(questions), len(touched)), np.float32)
        values[lines[known], columns] = strengths[known]
        # Long and terse questions should weigh about the same.
        values *= 2 / (1 + np.square(values).sum(axis=1, keepdims=True)) ** 0.35
        return touched, values

    def _targets(self, answers: Sequence[Sequence[str]]) -> Floats:
        """The first ruling listed is the best answer, and each later one half as good."""
        targets = np.zeros((len(answers), len(self.labels)), np.float32)
        for at, labels in enumerate(answers):
            for rank, label in enumerate(labels):
                targets[at, self.labels.index(label)] = 0.5**rank
        targets /= targets.sum(axis=1, keepdims=True)
        return targets

    def _fit(self, questions: Sequence[Clues], targets: Floats) -> Floats:
        random = np.random.default_rng(0)
        groups = np.array_split(random.permutation(len(questions)), len(questions) // BATCH + 1)
        batches = [(*self._encode([questions[at] for at in group]), targets[group]) for group in groups]
        kinship = self._kinship()
        weights = np.zeros((len(self._rows), len(self.labels)), np.float32)
        for done in range(PASSES):
            step = kinship * np.float32(STEP * (1 - done / PASSES))
            for at in random.permutation(len(batches)):
                rows, values, wanted = batches[at]
                # Hiding some clues each time stops the model from leaning on any one of them.
                values = values * (random.random(len(rows)) > DROPOUT)
                touched = weights.take(rows, axis=0)
                touched += values.T @ ((wanted - _softmax(values @ touched)) @ step)
                weights[rows] = touched
        return weights

    def _kinship(self) -> Floats:
        """Ids that share a part, such as `cat` or `deck`, share some of what they learn."""
        parts = [set(label.split(".")[1:]) for label in self.labels]
        shared = np.array([[len(a & b) * KINSHIP for b in parts] for a in parts])
        return np.array(np.eye(len(parts)) + shared, np.float32)


def _softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
