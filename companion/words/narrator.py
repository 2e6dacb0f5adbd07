"""What a game must be able to put into words."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from markupsafe import Markup

from ..games.interface import Event
from .voice import Voice


class Line(NamedTuple):
    text: str
    todo: bool = False  # Something to do with the real chips or cards.
    rule: str | None = None  # The ruling behind it.
    spoken: str | None = None  # A shorter form to read aloud, made with the same voice. Empty for silence.
    unlogged: bool = False  # No move brings it, so it is read aloud when its words appear.

    @property
    def aloud(self) -> str:
        """`spoken` as plain text, with each term spelled as it is pronounced."""
        if isinstance(self.spoken, Markup):
            return Markup(re.sub(r"<ruby>.*?<rt>", "", self.spoken)).striptags()
        return self.spoken or ""


class Narrator(Protocol):
    """Works from events and summaries alone, so a game that no longer replays can still be told."""

    def tell(self, events: Sequence[Event], say: Voice) -> list[Line]:
        """What happened in one move or one tap, and what to do about it, in order."""

    def label(self, events: Sequence[Event], say: Voice) -> str:
        """A few words that name the same, for the undo button."""

    def standing(self, summary: Mapping[str, Any], say: Voice) -> list[str]:
        """How the game stands, from `Game.summary`."""
