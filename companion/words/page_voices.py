"""One voice for one set of names, so that what was worked out with it can be remembered from move to move."""

from collections.abc import Mapping
from functools import lru_cache

from markupsafe import Markup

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


class _FacedVoice(Voice):
    """Gives each name its owner's face as a class. The styles draw it where they see fit."""

    def __init__(self, say: Voice, faces: Mapping[Player, int]) -> None:
        super().__init__(say.voice, say.names, html=True)
        marked = Markup('<bdi class="f{}" translate="no">{}</bdi>')
        self._faced = {name: marked.format(faces[player], name) for player, name in say.names.items()}

    def opaque(self, name: str) -> str:
        return self._faced.get(name) or super().opaque(name)


@lru_cache(maxsize=VOICES_KEPT)
def with_faces(say: Voice, faces: tuple[tuple[Player, int], ...]) -> Voice:
    return _FacedVoice(say, dict(faces))
