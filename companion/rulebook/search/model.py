"""A softmax regression from clues to rulings, as it is stored and asked. fitting.py makes it."""

from collections.abc import Iterable, Mapping, Sequence
from math import exp

from msgspec import Struct

from .reader import Clues

UNIT = 0.05  # Weights are stored as whole multiples of this.
_FIRST_COLUMN, _ZERO, _MOST = ord("#"), ord("P"), 47  # So that a row is mostly printable ASCII.


class Model(Struct):
    labels: list[str]
    # A clue's weights, as text that takes no time to read: two characters for each, its column and its size.
    # There is a column for each label, and a last one for how much the clue belongs to this game.
    rows: dict[str, str]

    def judge(self, clues: Clues) -> tuple[dict[str, float], float]:
        """The chance of each label, and how much the question sounds like this game, on a log scale."""
        sums = [0.0] * (len(self.labels) + 1)
        for clue, strength in clues.items():
            row = self.rows.get(clue, "")
            for column, size in zip(row[::2], row[1::2], strict=True):
                sums[ord(column) - _FIRST_COLUMN] += strength * (ord(size) - _ZERO) * UNIT
        *scores, belonging = sums
        scale = evening(strength for clue, strength in clues.items() if clue in self.rows)
        return dict(zip(self.labels, softmax([score * scale for score in scores]), strict=True)), belonging


def packed(weights: Mapping[int, float]) -> str:
    """A row of the model, from weights by column."""
    sizes = {column: max(round(weight / UNIT), -_MOST) for column, weight in weights.items()}
    return "".join(chr(_FIRST_COLUMN + column) + chr(_ZERO + size) for column, size in sizes.items() if size)


def evening(strengths: Iterable[float]) -> float:
    """What to multiply a question's clues by, so that long and terse questions weigh about the same."""
    return float(2 / (1 + sum(strength * strength for strength in strengths)) ** 0.35)


def softmax(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    odds = [exp(score - top) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]
