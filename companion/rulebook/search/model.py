"""Two simple classifiers in one, small enough to fit each time the program starts.

Softmax regression learns what tells neighbouring rulings apart. Naive Bayes adds what each
ruling's questions usually mention, and so notices when that is missing.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .reader import Clues, is_concept

PASSES = 14
BATCH = 12
STEP = 0.5
DROPOUT = 0.25
KINSHIP = 0.3
BAYES = 0.15
SMOOTHING = 0.02

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]


class _Batch(NamedTuple):
    """Some questions as a dense matrix, over just the rows of weights that they touch."""

    rows: Rows
    values: Floats
    targets: Floats


class Model:
    def __init__(self, questions: Sequence[Clues], answers: Sequence[Sequence[str]]) -> None:
        self.labels = sorted({label for labels in answers for label in labels})
        counts = Counter(clue for clues in questions for clue in clues)
        kept = (clue for clue, n in counts.items() if n > 1 or is_concept(clue))
        self._rows = {clue: row for row, clue in enumerate(kept)}
        self._concepts = {clue: row for row, clue in enumerate(filter(is_concept, counts))}
        targets = self._targets(answers)
        self._weights = self._fit_regression(questions, targets)
        self._present, self._absent = self._fit_bayes(questions, targets)

    def chances(self, clues: Clues) -> dict[str, float]:
        rows, values = self._encode(clues)
        bayes = self._absent + self._present[self._concept_rows(clues)].sum(axis=0)
        scores = values @ self._weights[rows] + np.float32(BAYES) * bayes
        return dict(zip(self.labels, _softmax(scores).tolist(), strict=True))

    def _encode(self, clues: Clues) -> tuple[Rows, Floats]:
        known = [clue for clue in clues if clue in self._rows]
        values = np.array([clues[clue] for clue in known], np.float32)
        # Long and terse questions should weigh about the same.
        values *= 2 / (1 + float(values @ values)) ** 0.35
        return np.array([self._rows[clue] for clue in known], np.intp), values

    def _concept_rows(self, clues: Clues) -> list[int]:
        return [self._concepts[clue] for clue in clues if clue in self._concepts]

    def _targets(self, answers: Sequence[Sequence[str]]) -> Floats:
        """The first ruling listed is the best answer, and each later one half as good."""
        targets = np.zeros((len(answers), len(self.labels)), np.float32)
        for at, labels in enumerate(answers):
            for rank, label in enumerate(labels):
                targets[at, self.labels.index(label)] = 0.5**rank
        targets /= targets.sum(axis=1, keepdims=True)
        return targets

    def _fit_regression(self, questions: Sequence[Clues], targets: Floats) -> Floats:
        random = np.random.default_rng(0)
        groups = np.array_split(random.permutation(len(questions)), len(questions) // BATCH + 1)
        batches = [self._batch([questions[at] for at in group], targets[group]) for group in groups]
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

    def _batch(self, questions: list[Clues], targets: Floats) -> _Batch:
        encoded = [self._encode(clues) for clues in questions]
        touched = np.array(sorted({row for rows, _ in encoded for row in rows.tolist()}), np.intp)
        dense = np.zeros((len(encoded), len(touched)), np.float32)
        for line, (rows, values) in zip(dense, encoded, strict=True):
            line[touched.searchsorted(rows)] = values
        return _Batch(touched, dense, targets)

    def _kinship(self) -> Floats:
        """Ids that share a part, such as `cat` or `deck`, share some of what they learn."""
        parts = [set(label.split(".")[1:]) for label in self.labels]
        shared = np.array([[len(a & b) * KINSHIP for b in parts] for a in parts])
        return (np.eye(len(parts)) + shared).astype(np.float32)

    def _fit_bayes(self, questions: Sequence[Clues], targets: Floats) -> tuple[Floats, Floats]:
        """For each ruling: what each concept adds when present, and the score with none."""
        counts = np.zeros((len(self._concepts), len(self.labels)), np.float32)
        for clues, target in zip(questions, targets, strict=True):
            counts[self._concept_rows(clues)] += target
        usual = counts.sum(axis=1, keepdims=True) / len(questions)
        share = (counts + 3 * usual + SMOOTHING) / (targets.sum(axis=0) + 3 + 2 * SMOOTHING)
        return np.log(share / (1 - share)), np.log(1 - share).sum(axis=0)


def _softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
