"""The geometry of the race chart. It is stretched across, but its height is in pixels, so faces never overlap."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

MOST_COLUMNS = 100  # About one for every two pixels on a phone.
MOST_BANDS = 12
FACE_ROOM = 26
FACE_COLUMNS = 2  # So that a close second has a face, level with its own line.
HEIGHT = 240


class Band(NamedTuple):
    """A set, in per cent of the width."""

    set: int
    left: float
    width: float


class Chart:
    """A scale from 0 to at least `highest`, shared by series of `length` values."""

    def __init__(self, length: int, highest: int) -> None:
        self.width = max(length - 1, 1)
        self.height = HEIGHT
        steps = (n * 10**power for power in range(10) for n in (1, 2, 5))
        step = next(step for step in steps if step * 5 >= highest)
        self.top: int = max(ceil(highest / step), 1) * step
        self.ticks = range(0, self.top + 1, step)
        self._in_a_column = ceil(length / MOST_COLUMNS)

    def y(self, value: int) -> int:
        return round(self.height * (1 - value / self.top))

    def line(self, values: Sequence[int | None]) -> str:
        """An SVG path. None is a gap, and a lone value is a dot."""
        runs = groupby(enumerate(values), key=lambda point: point[1] is None)
        thinned = (self._thinned([(x, n) for x, n in run if n is not None]) for absent, run in runs if not absent)
        return "".join("M" + " ".join(f"{x} {self.y(value)}" for x, value in points) + "h0" for points in thinned)

    def bands(self, sets: Sequence[int]) -> list[Band]:
        """From the set that led to each value but the first. None if there are so many that they would be a wash."""
        found, left = [], 0.0
        for number, run in groupby(sets):
            width = 100 * len(list(run)) / self.width
            found.append(Band(number, round(left, 2), round(width, 2)))
            left += width
        return found if len(found) <= MOST_BANDS else []

    def face_columns(self, ends: Sequence[int]) -> list[int | None]:
        """For lines that end on these values, the first column in which a face covers no earlier one, if any."""
        taken: list[list[int]] = [[] for _ in range(FACE_COLUMNS)]
        found = []
        for y in map(self.y, ends):
            free = (n for n, heights in enumerate(taken) if all(abs(y - other) >= FACE_ROOM for other in heights))
            found.append(column := next(free, None))
            if column is not None:
                taken[column].append(y)
        return found

    def _thinned(self, points: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        """A column of many values keeps its extremes, so that no peak is smoothed away."""
        for left in range(0, len(points), self._in_a_column):
            column = points[left : left + self._in_a_column]
            extremes = {pick(column, key=lambda point: point[1]) for pick in (min, max)}
            yield from sorted(extremes | {points[0], points[-1]}.intersection(column))
