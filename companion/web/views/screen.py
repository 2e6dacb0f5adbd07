"""A game on the screen. Each game subclasses Screen, and has its templates in a folder named by its id."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import accumulate, takewhile
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from flask import Blueprint
from markupsafe import Markup
from msgspec import json

from ...games.codec import parse
from ...games.interface import Illegal, Move, Options, Player, Problem
from ...play.samples import Sample
from ...play.table import Table
from ...rulebook.what_if import WhatIf
from ...tables.faces import faces_of
from ...tables.info import GameInfo, TableInfo
from ...tables.log import Entry
from ...tables.refusals import Dispute
from ...words.narrator import Line, Narrator
from ...words.page_voices import with_faces, with_short_names
from ...words.voice import Voice
from ..blueprints import blueprints_in


class Offer(NamedTuple):
    """Moves for one button, and why they cannot be made if they cannot."""

    moves: Markup  # JSON, escaped for an attribute in single quotes.
    illegal: Illegal | None


class DisputeView(NamedTuple):
    """An entry that no cards could fit. Until it is explained, it quotes no earlier move."""

    label: str
    moves: Markup  # As in an Offer, forced.
    why: str | None
    blamed: dict[int, str]  # The earlier moves that it clashes with, by number.


def _faces(info: TableInfo) -> tuple[tuple[Player, int], ...]:
    return tuple(faces_of(info.people).items())


class Screen:
    """What templates know as `play`: the latest game as it stands, or else `info`'s game after `moves` moves.

    It is the filter for a game. The table, the log and the state stay under private names, which templates
    cannot reach, and whatever a public name gives must be fit for everyone at the table to see.
    """

    picture: ClassVar[str]  # A static file that stands for the game.
    table_styles: ClassVar[tuple[str, ...]] = ()  # Static files for its table, and for its board.
    board_styles: ClassVar[tuple[str, ...]] = ()
    narrator: ClassVar[Narrator]
    faces_in_words: ClassVar[bool] = False  # Whether `say` marks each name with its owner's face, for the styles.
    bgg_id: ClassVar[int | None] = None  # The game's number at BoardGameGeek.
    what_if: ClassVar[WhatIf | None] = None
    sample: ClassVar[Sample | None] = None  # For "Try it".
    folder: ClassVar[Path | None] = None  # Holds its `templates/` and `static/`, if they are not with the app's.

    def __init__(self, table: Table, say: Voice, info: GameInfo | None = None, moves: int | None = None) -> None:
        self._table = table
        self.info = info or table.info.games[-1]
        self._log = table.log_of(self.info)
        self._whole = say.plain
        self.say = with_short_names(say, self._wording())
        if self.faces_in_words and say.html:
            self.say = with_faces(self.say, _faces(table.info))
        self.game = self._log.game
        self.moves = len(self._log.steps) if moves is None else moves
        self._state: Any = self._log.state_after(self.moves)

    @classmethod
    def blueprints(cls) -> list[Blueprint]:
        """Those in the `routes` package beside its module, if there is one."""
        package = f"{cls.__module__.rpartition('.')[0]}.routes"
        return blueprints_in(package) if find_spec(package) else []

    @staticmethod
    def lobby_options(players: int) -> tuple[str, ...]:
        """The options that the lobby sums up and offers first. The rest are a tap further away."""
        return ()

    @staticmethod
    def looks_logged(recent: Iterator[Entry], now: Entry) -> Sequence[Entry]:
        """Those that already hold some of the new entry, oldest first. `recent` is from any device, newest first."""
        return ()

    def _wording(self) -> str | None:
        """The section of the catalog, if any, whose phrases stand in for the usual ones at this table."""
        return None

    def title(self) -> str:
        return self.say(f"{self.game.id}.name")

    def read_form(self, do: str) -> list[Any]:
        """The moves, in the record format with ids for names, that a form with fields to fill in means."""
        raise Problem("form.incomplete")

    @property
    def options(self) -> Options:
        return self._log.options_now

    @property
    def moment(self) -> str:
        """Its key in the rulebook's `moments.toml`."""
        return self.game.phase(self._state)

    @property
    def _last(self) -> Entry | None:
        """The last tap that stands."""
        return self._log.done[-1].entry if self._log.done else None

    def news(self) -> list[Line]:
        """What just happened."""
        latest = self._log.entries[-1] if self._log.entries else None
        if latest and latest.kind == "undo":
            key = "news.undone" if latest.times == 1 else "news.undone_several"
            what = self._quoted(self._log.undone[-1].entry)
            return [Line(self.say(key, what=what, n=latest.times), todo=True), *self._how_far_back(latest.times)]
        if not (last := self._last):
            return []
        if not self._may_quote(last):
            what = self._quoted(last)
            return [Line(self.say("news.redone", what=what), todo=True), *self._how_far_back(1)]
        lines = self.tell(last)
        if any(move.force for move in last.moves) and last.kind == "moves":
            lines = [*lines, Line(self.say("dispute.was_forced"))]
        return [*self.tell(latest), *lines, *self._how_far_back(1)] if latest and latest.kind == "redo" else lines

    def _how_far_back(self, already_said: int) -> list[Line]:
        """In a memory game, going back shows earlier layouts, so the table is told how far this run of undos went."""
        run = takewhile(lambda entry: entry.kind in ("undo", "redo"), reversed(self._log.entries))
        steps_back = [entry.times if entry.kind == "undo" else -1 for entry in run][::-1]
        deepest = max(accumulate(steps_back), default=0)
        return [Line(self.say("news.went_back", n=deepest))] if self.game.from_memory and deepest > already_said else []

    def _may_quote(self, entry: Entry) -> bool:
        """While the log is secret, only the newest entry may be put into words, or undo would read out the rest."""
        logged = (each for each in reversed(self._log.entries) if each.steps)
        return not self.info.secret or entry is next(logged)

    def _name_of(self, entry: Entry, *, whole: bool = False) -> str:
        say = self._whole if whole else self.say.plain
        return self.label(entry, say) if self._may_quote(entry) else self.vague_label(entry)

    def _quoted(self, entry: Entry) -> str:
        """Its label within a sentence."""
        label = self._name_of(entry)
        quoted = Markup('<bdi class="quoted" translate="no">{}</bdi>')
        return quoted.format(self.say.with_whole_names(label)) if self.say.html else label

    def vague_label(self, entry: Entry) -> str:
        """Names an entry without saying what it was."""
        return self.say.plain("news.move", n=entry.steps[0].number)

    def coaching(self) -> list[Line]:
        """For a table that asked to be coached: what to deal, say and do now, and a rule as it first matters."""
        return []

    def highlights(self) -> list[str]:
        """A few short lines about a finished game, for sharing. They must not quote a secret log."""
        return []

    def tell(self, entry: Entry) -> list[Line]:
        if entry.kind == "moves":
            return self.narrator.tell(entry.events, self.say)
        return [Line(self.say(f"news.{entry.kind}"))]

    def label(self, entry: Entry, say: Voice) -> str:
        return self.narrator.label(entry.events, say) if entry.kind == "moves" else say("label.amend")

    @property
    def frozen(self) -> bool:
        """Today's rules would replay it differently, so only `standing` and `told` can be trusted."""
        return self._log.frozen

    @property
    def begun(self) -> bool:
        """Whether anything has been logged, even if it was undone."""
        return bool(self._log.entries)

    @property
    def length(self) -> int:
        """How many moves stand."""
        return len(self._log.steps)

    @property
    def players(self) -> tuple[Player, ...]:
        """Those seated, in turn order."""
        return self._log.players if self.frozen else self.game.seated(self._state)

    def has_played(self, player: Player) -> bool:
        return player in self._log.named

    def taps_back_to(self, number: int) -> int:
        """How many entries would be taken back by going back to just before this move."""
        return self._log.taps_back_to(number)

    def undo_label(self, *, whole: bool = False) -> str | None:
        return self._name_of(self._last, whole=whole) if self._last else None

    def redo_label(self) -> str | None:
        """Only a screen reader meets it, so its names are whole."""
        return self._name_of(self._log.undone[-1].entry, whole=True) if self._log.undone else None

    def standing(self) -> list[str]:
        return self.narrator.standing(self._log.summary_after(self.moves), self.say)

    def told(self, number: int) -> list[Line]:
        """An earlier move in words."""
        if self.info.secret:
            raise Problem("guard.secret")
        return self._told(number)

    def _told(self, number: int) -> list[Line]:
        return self.narrator.tell(self._log.steps[number - 1].events, self.say)

    def dispute(self, dispute: Dispute | None = None) -> DisputeView | None:
        """The table's open dispute, unless another is given."""
        if (dispute := dispute or self._table.dispute) is None:
            return None
        label, moves = self.narrator.label(dispute.events, self.say), moves_attribute(dispute.moves)
        if not dispute.explained:
            return DisputeView(label, moves, None, {})
        # A tap may hold several moves, and clash with one of its own, which there is no going back to.
        logged = [number for number in dispute.contradiction.conflicts_with if number <= self.length]
        blamed = {number: self._told(number)[0].text for number in logged}
        return DisputeView(label, moves, self.say.problem(dispute.contradiction), blamed)

    def offer(self, *moves: Move | dict[str, Any]) -> Offer:
        """Templates may spell a move in the record format. Only the first is checked: the rest follow from it."""
        typed = [parse(move, self.game.moves) if isinstance(move, dict) else move for move in moves]
        return Offer(moves_attribute(typed), self.game.check(self._state, typed[0]))


def moves_attribute(moves: Sequence[Move]) -> Markup:
    text = json.encode(moves, enc_hook=str).decode()
    return Markup(text.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;"))
