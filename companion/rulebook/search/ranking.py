"""Chooses the rulings to offer, or none."""

from math import exp
from threading import Lock
from typing import NamedTuple

from ..rulings import game_ids
from .index import index
from .sources import NOT_COVERED

DECLINE_AT = 0.55
# How likely the answer in each place must be, next to the best one, to be offered.
WORTH_OFFERING = (1, 0.0001, 0.0002, 0.05, 0.05)
CLOSE = 0.1  # And how likely the second must be for the first not to be asserted.

_loading = Lock()


class Found(NamedTuple):
    ids: list[str]  # Best first and at most five; none where the rules do not cover the question.
    is_close: bool = False  # The first two are both likely, so the reader should choose.


def look_up(question: str, game: str | None = None) -> Found:
    """With no `game`, every game is searched."""
    if game is not None and game not in game_ids():
        raise ValueError(f"unknown game {game!r}")
    chances = _chances(question, [game] if game else game_ids())
    if chances.pop(NOT_COVERED, 1) >= DECLINE_AT:
        return Found([])
    best = sorted(chances, key=chances.__getitem__, reverse=True)
    odds = {id: chances[id] / chances[best[0]] for id in best}
    ids = [id for id, least in zip(best, WORTH_OFFERING, strict=False) if odds[id] >= least]
    return Found(ids, len(ids) > 1 and odds[ids[1]] >= CLOSE)


def _chances(question: str, games: list[str]) -> dict[str, float]:
    """Each game's opinion, weighed by how much the question sounds like that game. Empty with nothing to read."""
    with _loading:
        indexes = [index(game) for game in games]
    judged = [each.model.judge(clues) for each in indexes if (clues := each.reader.clues(question))]
    most = max((belonging for _, belonging in judged), default=0)
    shares = [exp(belonging - most) for _, belonging in judged]
    chances: dict[str, float] = {}
    for (opinion, _), share in zip(judged, shares, strict=True):
        for label, chance in opinion.items():
            chances[label] = chances.get(label, 0) + chance * share / sum(shares)
    return chances
