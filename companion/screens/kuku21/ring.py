"""The table from above: where each seat is, and arrows along the rim between seats."""

import math
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple, TypeVar

from ...games.interface import Player

T = TypeVar("T")
Point = tuple[float, float]

# How many sit along the near, right, far and left sides. Turns go that way round, unless the styles mirror it.
SIDES = {
    1: (1, 0, 0, 0),
    2: (1, 0, 1, 0),
    3: (1, 0, 2, 0),
    4: (1, 1, 1, 1),
    5: (1, 1, 2, 1),
    6: (2, 1, 2, 1),
    7: (2, 1, 3, 1),
    8: (3, 1, 3, 1),
    9: (2, 2, 3, 2),
    10: (3, 2, 3, 2),
    11: (3, 2, 4, 2),
    12: (4, 2, 4, 2),
}

# The drawing's own units. The styles put the seats, the rim and the deck at the same fractions of it.
WIDTH, HEIGHT = 280, 200
RIM: Point = (0.23 * WIDTH, 0.22 * HEIGHT)
DECK: Point = (0.66 * WIDTH, 0.41 * HEIGHT)
_STEP = math.radians(12)
_HEAD = 9
_TO_CORNER = 1.28


class Arrow(NamedTuple):
    """SVG path data."""

    kind: str  # "next" for a request that may come, "request" or "cat".
    line: str
    head: str
    stops: str  # A dot at each seat that it starts from or goes through.
    start: tuple[int, int]


def sides(seats: Sequence[T]) -> list[tuple[T, ...]]:
    in_turn = iter(seats)
    return [tuple(islice(in_turn, count)) for count in SIDES[len(seats)]]


def _angles(count: int) -> tuple[float, ...]:
    """Which way each seat lies from the middle, as if the table were square."""
    near, right, far, left = SIDES[count]

    def spread(seats: int, pitch: float) -> list[float]:
        return [(n - (seats - 1) / 2) * pitch for n in range(seats)]

    places = [
        *((x, -0.75) for x in spread(near, 2 / max(near, 3))),
        *((0.75, y) for y in spread(right, 0.5)),
        *((-x, 0.75) for x in spread(far, 2 / max(far, 3))),
        *((-0.75, -y) for y in spread(left, 0.5)),
    ]
    return tuple(math.atan2(y, x) for x, y in places)


def _on_rim(angle: float, scale: float = 1) -> Point:
    x, y = math.cos(angle), math.sin(angle)
    reach = scale * (x**4 + y**4) ** -0.25  # A rounded oblong.
    return WIDTH / 2 + RIM[0] * x * reach, HEIGHT / 2 - RIM[1] * y * reach


def _spelled(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def arrow(kind: str, seats: Sequence[Player], route: Sequence[Player | None], *, backwards: bool = False) -> Arrow:
    """Along the rim through `route`, with the turns or else against them. None, at the end, is the deck."""
    angles = tuple(_angles(len(seats))[seats.index(player)] for player in route if player)
    to_deck = route[-1] is None
    way, points = -1 if backwards else 1, [_on_rim(angles[0])]
    for start, end in pairwise(angles):
        sweep = (end - start) * way % math.tau
        steps = math.ceil(sweep / _STEP)
        points += [_on_rim(start + way * sweep * (n + 1) / steps) for n in range(steps)]
    if to_deck:
        points += _towards_deck(angles[-1])
    elif abs(math.sin(2 * angles[-1])) > 0.95:
        # A corner seat is far from the rim, along which the head would aim at its neighbour.
        points[-1] = _on_rim(angles[-1], _TO_CORNER)
    stops = "".join(_spelled([_on_rim(angle)]) + "h0" for angle in (angles if to_deck else angles[:-1]))
    return Arrow(kind, _spelled(points), _head(*points[-2:]), stops, (round(points[0][0]), round(points[0][1])))


def _towards_deck(angle: float) -> list[Point]:
    """Round the rim by the shorter way, so as not to cross the pot."""
    sweep = math.remainder(math.radians(20) - angle, math.tau)
    steps = int(abs(sweep) / _STEP)
    points = [_on_rim(angle + math.copysign(_STEP, sweep) * n) for n in range(max(steps - 1, 1))]
    (x, y), short = points[-1], min(0.6, 14 / math.dist(points[-1], DECK))
    return [*points, (DECK[0] + (x - DECK[0]) * short, DECK[1] + (y - DECK[1]) * short)]


def _head(before: Point, end: Point) -> str:
    heading = math.atan2(end[1] - before[1], end[0] - before[0])
    corners = [(heading, 0.7), (heading + 2.1, 0.85), (heading - 2.1, 0.85)]
    return _spelled([(end[0] + _HEAD * r * math.cos(a), end[1] + _HEAD * r * math.sin(a)) for a, r in corners]) + "z"
