"""Chooses the answers to offer, or none."""

from collections.abc import Collection, Mapping, Sequence
from math import exp
from threading import Lock
from typing import NamedTuple

from ...games.interface import Player
from ..rulings import game_ids, rulings
from .index import index
from .people import without_names
from .reader import LONGEST_QUESTION
from .sources import NOT_COVERED

ABOUT_THE_TABLE = "table."  # How the ids begin of questions that a game under way answers, such as whose turn it is.
DECLINE_AT = 0.55
# How likely the answer in each place must be, next to the best one, to be offered.
WORTH_OFFERING = (1, 0.0001, 0.0002, 0.05, 0.05)
CLOSE = 0.1  # And how likely the second must be for the first not to be asserted.
TIED = 0.05  # Answers this likely are tied, as far as the table is concerned, and what it shows may part them.
# How much likelier a ruling is for having just been applied. A card's effect is what people ask about.
JUST_APPLIED = {"cards": 20, "game": 3}

_loading = Lock()


class Scene(NamedTuple):
    """What the asker's screen shows, as far as it helps to understand them."""

    names: Mapping[Player, str]
    me: Player | None = None
    just_applied: Collection[str] = ()  # The rulings behind the last action.
    instead: Mapping[str, str] = {}  # Rulings for another stage of the game, and the one that now stands for each.
    has_game: bool = False


class Found(NamedTuple):
    ids: list[str]  # Best first and at most five; none where nothing covers the question.
    is_close: bool = False  # The first two are both likely, so the reader should choose.
    who: Sequence[Player] = ()  # Whom the question is about.


def look_up(question: str, game: str | None = None, scene: Scene | None = None) -> Found:
    """With no `game`, every game is searched."""
    if game is not None and game not in game_ids():
        raise ValueError(f"unknown game {game!r}")
    scene = scene or Scene({})
    question, who = without_names(question[: 10 * LONGEST_QUESTION], scene.names, scene.me)
    chances = _chances(question, [game] if game else game_ids())
    if chances.pop(NOT_COVERED, 1) >= DECLINE_AT:
        return Found([])
    chances = _in_the_scene(chances, scene)
    best = sorted(chances, key=chances.__getitem__, reverse=True)
    odds = {id: chances[id] / chances[best[0]] for id in best}
    ids = [id for id, least in zip(best, WORTH_OFFERING, strict=False) if odds[id] >= least]
    return Found(ids, len(ids) > 1 and odds[ids[1]] >= CLOSE, who)


def _in_the_scene(chances: Mapping[str, float], scene: Scene) -> dict[str, float]:
    here = {id: chance for id, chance in chances.items() if scene.has_game or not id.startswith(ABOUT_THE_TABLE)}
    least = TIED * max(here.values())
    tied = {id for id, chance in here.items() if chance >= least}
    for id in tied.intersection(scene.just_applied):
        here[id] *= JUST_APPLIED[rulings()[id].chapter]
    for other, own in scene.instead.items():
        if {other, own} <= tied:
            here[own], here[other] = here[own] + here[other], TIED * here[other]
    return here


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
