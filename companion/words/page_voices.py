"""One voice for one set of names, so that what was worked out with it can be remembered from move to move."""

from collections.abc import Mapping
from functools import lru_cache

from ..games.interface import Player
from .short_names import shortened
from .voice import Voice, marked

VOICES_KEPT = 1024


def page_voice(voice: str, names: Mapping[Player, str]) -> Voice:
    return _page_voice(voice, tuple(names.items()))


@lru_cache(maxsize=VOICES_KEPT)
def _page_voice(voice: str, names: tuple[tuple[Player, str], ...]) -> Voice:
    return Voice(voice, dict(names), html=True)


@lru_cache(maxsize=VOICES_KEPT)
def with_short_names(say: Voice, wording: str | None = None) -> Voice:
    short = Voice(say.voice, shortened(say.names), html=say.html)
    short.whole_names, short.wording = say.names, wording
    return short


class _FacedVoice(Voice):
    """Gives each name its owner's face as a class. The styles draw it where they see fit."""

    def __init__(self, say: Voice, faces: Mapping[Player, int]) -> None:
        super().__init__(say.voice, say.names, html=True)
        self.whole_names, self.wording = say.whole_names, say.wording
        self._faces = faces

    def person(self, player: Player) -> str:
        if player not in self._faces:
            return super().person(player)
        return marked(self.name(player), self.whole_names[player], f' class="f{self._faces[player]}"')


@lru_cache(maxsize=VOICES_KEPT)
def with_faces(say: Voice, faces: tuple[tuple[Player, int], ...]) -> Voice:
    return _FacedVoice(say, dict(faces))
