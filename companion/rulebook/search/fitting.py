"""Fits a model to example questions, by stochastic gradient descent with a fixed seed."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import log
from operator import mul
from random import Random
from typing import NamedTuple

from .model import Model, evening, packed, softmax
from .reader import Clues, is_plain
from .sources import NOT_COVERED

Answer = tuple[str, ...]  # Labels, best first.


class Settings(NamedTuple):
    passes: int = 12
    step: float = 0.6
    dropout: float = 0.35  # Hiding some clues each time stops the model from leaning on any one of them.
    kinship: float = 0.5  # How much of what an id learns goes to those that share a part, such as `cat` or `deck`.
    tallies: float = 0.15  # How much plain counting adds. Descent learns little from what it already gets right.
    least_error: float = 0.02  # Smaller errors are not worth the time to correct.
    least_weight: float = 0.28  # Nor smaller weights the room to store.
    least_examples: int = 30  # A ruling with fewer has them repeated, or it would be drowned out.


SETTINGS = Settings()


def fit(questions: Sequence[Clues], answers: Sequence[Answer]) -> Model:
    labels = sorted(set(chain.from_iterable(answers)))
    weights = _descend(questions, answers, labels)
    _add_tallies(weights, questions, answers, labels)
    covered = [clues for clues, answer in zip(questions, answers, strict=True) if NOT_COVERED not in answer]
    usage = Counter(chain.from_iterable(covered))
    rows = {}
    for clue, row in sorted(weights.items()):
        kept = {column: weight for column, weight in enumerate(row) if abs(weight) >= SETTINGS.least_weight}
        if is_plain(clue):
            kept[len(labels)] = 0.5 * log(1 + 5000 * usage[clue] / len(covered))
        if text := packed(kept):
            rows[clue] = text
    return Model(labels, rows)


def _descend(questions: Sequence[Clues], answers: Sequence[Answer], labels: Sequence[str]) -> dict[str, list[float]]:
    weights = {clue: [0.0] * len(labels) for clues in questions for clue in clues}
    counts = Counter(answer[0] for answer in answers)
    lessons = []
    for clues, answer in zip(questions, answers, strict=True):
        scale = evening(clues.values())
        lesson = [(weights[clue], strength * scale) for clue, strength in clues.items()], _target(answer, labels)
        lessons += [lesson] * max(1, SETTINGS.least_examples // counts[answer[0]])

    kin, random = _kin(labels), Random(0)
    for done in range(SETTINGS.passes):
        lessons.sort(key=lambda _: random.random())
        for at, (rows, target) in enumerate(lessons):
            if shown := [row for row in rows if random.random() > SETTINGS.dropout]:
                _learn(shown, target, kin, SETTINGS.step * (1 - (done + at / len(lessons)) / SETTINGS.passes))
    return weights


def _add_tallies(
    weights: dict[str, list[float]], questions: Sequence[Clues], answers: Sequence[Answer], labels: Sequence[str]
) -> None:
    """Naive Bayes: a clue speaks for each label by how much of that label's examples it is in."""
    tallies = Counter((clue, answer[0]) for clues, answer in zip(questions, answers, strict=True) for clue in clues)
    sizes = Counter(label for clues, (label, *_) in zip(questions, answers, strict=True) for _ in clues)
    smoothing = 0.05 * len(labels) / sizes.total()
    for (clue, label), n in tallies.items():
        weights[clue][labels.index(label)] += SETTINGS.tallies * log(1 + n / (smoothing * sizes[label]))


def _learn(
    shown: Sequence[tuple[list[float], float]], target: Sequence[float], kin: Sequence[dict[int, float]], step: float
) -> None:
    """One step towards the target, for the rows of weights that these clues touch."""
    rows, strengths = zip(*shown, strict=True)
    chances = softmax([sum(map(mul, column, strengths)) for column in zip(*rows, strict=True)])
    changes: dict[int, float] = {}
    for wanted, chance, shares in zip(target, chances, kin, strict=True):
        if abs(wanted - chance) > SETTINGS.least_error:
            for column, share in shares.items():
                changes[column] = changes.get(column, 0) + step * share * (wanted - chance)
    for column, change in changes.items():
        for row, strength in shown:
            row[column] += change * strength


def _target(answer: Answer, labels: Sequence[str]) -> list[float]:
    """Each ruling listed is half as good an answer as the one before."""
    worth = {label: 0.5**rank for rank, label in enumerate(answer)}
    total = sum(worth.values())
    return [worth.get(label, 0) / total for label in labels]


def _kin(labels: Sequence[str]) -> list[dict[int, float]]:
    """For each label, the columns that learn from its errors, and how much."""
    parts = [set(label.split(".")[1:]) for label in labels]
    return [
        {b: (a == b) + SETTINGS.kinship * len(mine & other) for b, other in enumerate(parts) if a == b or mine & other}
        for a, mine in enumerate(parts)
    ]
