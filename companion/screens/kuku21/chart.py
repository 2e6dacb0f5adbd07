"""The geometry of a stepped chart. Its SVG is stretched to fit, so its labels are HTML and keep their size."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

# About one for each pixel of a panel on a phone.
MOST_COLUMNS = 150
MOST_DIVIDERS = 20


class Plot(NamedTuple):
    line: str
    area: str


class Chart:
    """A scale shared by several series of `length` values, from 0 to at least `highest`. None is a gap."""

    def __init__(self, length: int, highest: int) -> None:
        self.width = length
        step = 5 * 10 ** max(len(str(highest)) - 2, 0)
        self.top = max(ceil(highest / step), 1) * step
        self._in_a_column = ceil(length / MOST_COLUMNS)

    def plot(self, values: Sequence[int | None]) -> Plot:
        line = area = ""
        for absent, run in groupby(self._columns(values), key=lambda column: not column[2]):
            if absent:
                continue
            columns = list(run)
            left, _, (first, *_) = columns[0]
            steps = "".join(f"{self._through(held)}H{right}" for _, right, held in columns)
            line += f"M{left} {self.top - first}{steps}"
            area += f"M{left} {self.top}{steps}V{self.top}Z"
        return Plot(line, area)

    def level(self, value: int) -> str:
        return f"M0 {self.top - value}H{self.width}"

    def dividers(self, positions: Sequence[int]) -> str:
        """Upright lines, unless there are so many that they would be a wash."""
        return "".join(f"M{x} 0V{self.top}" for x in positions) if len(positions) <= MOST_DIVIDERS else ""

    def _columns(self, values: Sequence[int | None]) -> Iterator[tuple[int, int, list[int]]]:
        for left in range(0, self.width, self._in_a_column):
            right = min(left + self._in_a_column, self.width)
            yield left, right, [value for value in values[left:right] if value is not None]

    def _through(self, values: list[int]) -> str:
        """A column of many values keeps its extremes, so that no peak is smoothed away."""
        return "".join(f"V{self.top - value}" for value, _ in groupby([min(values), max(values), values[-1]]))
