"""A game on the screen. Each game subclasses Screen, and has its templates in a folder named by its id."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup
from msgspec import json

from ...games.codec import dump, parse
from ...games.interface import Event, Illegal, Move, Options, Problem
from ...tables.info import GameInfo
from ...tables.log import Entry
from ...tables.table import Table
from ...words.narrator import Line
from ...words.narrators import NARRATORS
from ...words.short_names import shortened
from ...words.voice import Voice


class Offer(NamedTuple):
    """Moves for one button, and why they cannot be made if they cannot."""

    moves: Markup  # JSON, escaped for an attribute in single quotes.
    illegal: Illegal | None


class Screen:
    """What templates know as `play`: the latest game as it stands, or else `info`'s game after `moves` moves."""

    picture: ClassVar[str]  # A static file that stands for the game.

    def __init__(self, table: Table, say: Voice, info: GameInfo | None = None, moves: int | None = None) -> None:
        self.table = table
        self.say = Voice(say.lang, shortened(say.names), html=say.html)
        self.info = info or table.info.games[-1]
        self.log = table.log_of(self.info)
        self.game = self.log.game
        self.moves = len(self.log.steps) if moves is None else moves
        self.state: Any = self.log.state_after(self.moves)
        self.narrator = NARRATORS[self.game.id]

    @staticmethod
    def plain_sight(players: int) -> tuple[str, ...]:
        """The options to show in the lobby itself, rather than a tap away."""
        return ()

    @staticmethod
    def turn_order(options: Mapping[str, Any]) -> str:
        """The catalog key that says which way round the table turns go."""
        return "lobby.to_the_right"

    @staticmethod
    def is_echo(earlier: Sequence[Event], now: Sequence[Event]) -> bool:
        """Whether `now` looks like a second person logging what `earlier` already did."""
        return False

    def title(self) -> str:
        return self.say(f"{self.game.id}.name")

    def read_form(self, do: str) -> list[Any]:
        """The moves, in the record format with ids for names, that a form with fields to fill in means."""
        raise Problem("form.incomplete")

    @property
    def options(self) -> Options:
        return self.log.options_now

    @property
    def moment(self) -> str:
        """Its key in the rulebook's `moments.toml`."""
        return str(self.game.summary(self.state)["phase"])

    @property
    def last(self) -> Entry | None:
        """The last tap that stands."""
        return self.log.done[-1].entry if self.log.done else None

    def news(self) -> list[Line]:
        """What just happened."""
        latest = self.log.entries[-1] if self.log.entries else None
        if latest and latest.kind == "undo":
            key = "news.undone" if latest.times == 1 else "news.undone_several"
            return [Line(self.say(key, what=self.label(self.log.undone[-1].entry), n=latest.times), todo=True)]
        redone = self.tell(latest) if latest and latest.kind == "redo" else []
        return redone + self.tell(self.last) if self.last else []

    def tell(self, entry: Entry) -> list[Line]:
        if entry.kind == "moves":
            return self.narrator.tell(entry.events, self.say)
        return [Line(self.say(f"news.{entry.kind}"))]

    def label(self, entry: Entry) -> str:
        if entry.kind == "moves":
            return self.narrator.label(entry.events, self.say.plain)
        return self.say.plain("label.amend")

    def offer(self, *moves: Move | dict[str, Any]) -> Offer:
        """Templates may spell a move in the record format. Only the first is checked: the rest follow from it."""
        typed = [parse(move, self.game.moves) if isinstance(move, dict) else move for move in moves]
        return Offer(moves_attribute(typed), self.game.check(self.state, typed[0]))


def moves_attribute(moves: Sequence[Move]) -> Markup:
    text = json.encode(dump(moves)).decode()
    return Markup(text.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;"))
