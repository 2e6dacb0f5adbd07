"""What a game under way can tell the "?". A game's `answers.py` subclasses this, as its `ANSWERS`."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ...games.interface import Player
from ...play.table import Table
from ...tables.log import Step
from ...words.voice import Voice
from ..guards.visitor import voice
from .render import screen_of


class TableAnswers:
    """It has only what the screen gives to templates, and the earlier moves only if they are no secret."""

    def __init__(self, play: Any, steps: Sequence[Step]) -> None:
        self.play = play
        self.steps = steps
        self.say: Voice = play.say

    @staticmethod
    def at(table: Table) -> "TableAnswers":
        play = screen_of(table, voice())
        module = f"{type(play).__module__.rpartition('.')[0]}.answers"
        kind: type[TableAnswers] = import_module(module).ANSWERS if find_spec(module) else TableAnswers
        return kind(play, () if play.info.secret else table.log.steps)

    @property
    def moment(self) -> str:
        """Its key in the rulebook's `moments.toml`."""
        return str(self.play.moment)

    def just_applied(self) -> list[str]:
        """The rulings behind the news, which is on every screen and so recalls nothing in a memory game."""
        return [line.rule for line in self.play.news() if line.rule]

    def instead(self) -> dict[str, str]:
        """Rulings for another stage of the game, and the one that now stands for each."""
        return {}

    def applied(self, ruling: str) -> str | None:
        """What this ruling comes to at this point in the game."""
        return None

    def lines(self, question: str, who: Sequence[Player]) -> list[str]:
        """The answer to a question about the table, and then whatever shows it."""
        return {"table.turn": self.turn, "table.in": self.still_in, "table.holding": self.holding}[question](who)

    def turn(self, who: Sequence[Player]) -> list[str]:
        return []

    def still_in(self, who: Sequence[Player]) -> list[str]:
        return []

    def holding(self, who: Sequence[Player]) -> list[str]:
        return []
