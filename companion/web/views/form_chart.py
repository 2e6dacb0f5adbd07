"""A regular's form as a line: their running total of chips or, in a game without chips, of wins."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from ...groups.career import Outing

WIDTH, HEIGHT, MARGIN = 300, 100, 6
MOST_POINTS = 100


class FormChart(NamedTuple):
    of: str  # "gain" or "wins".
    points: list[tuple[float, float]]  # The first is the zero that they start from.
    lowest: int
    highest: int
    now: int


def form_chart(outings: Sequence[Outing]) -> FormChart | None:
    if len(outings) < 2:
        return None
    scored = any(outing.gain is not None for outing in outings)
    totals = list(accumulate(((each.gain or 0) if scored else int(each.won) for each in outings), initial=0))
    lowest, highest, last = min(totals), max(totals), len(outings)
    across, down = (WIDTH - 2 * MARGIN) / last, (HEIGHT - 2 * MARGIN) / (highest - lowest or 1)
    drawn = sorted({*range(0, last, ceil(last / MOST_POINTS)), totals.index(lowest), totals.index(highest), last})
    points = [(round(MARGIN + n * across, 1), round(HEIGHT - MARGIN - (totals[n] - lowest) * down, 1)) for n in drawn]
    return FormChart("gain" if scored else "wins", points, lowest, highest, totals[-1])
