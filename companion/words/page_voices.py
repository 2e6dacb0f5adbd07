"""One voice for one set of names, so that what was worked out with it can be remembered from move to move."""

from collections.abc import Mapping
from functools import lru_cache

from ..games.interface import Player
from .short_names import shortened
from .voice import Voice

VOICES_KEPT = 1024


def page_voice(voice: str, names: Mapping[Player, str]) -> Voice:
    return _page_voice(voice, tuple(names.items()))


@lru_cache(maxsize=VOICES_KEPT)
def _page_voice(voice: str, names: tuple[tuple[Player, str], ...]) -> Voice:
    return Voice(voice, dict(names), html=True)


@lru_cache(maxsize=VOICES_KEPT)
def with_short_names(say: Voice) -> Voice:
    return Voice(say.voice, shortened(say.names), html=say.html)
