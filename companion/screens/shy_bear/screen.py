"""Shy Bear on the screen: what its templates know as `play`."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import Any, cast

from markupsafe import Markup

from ...games.interface import Event, Player, Term
from ...games.shy_bear import sightings
from ...games.shy_bear.cards import CARDS, Card, card_name
from ...games.shy_bear.events import Guessed
from ...games.shy_bear.moves import ShyBearMove
from ...games.shy_bear.state import Layout, State
from ...tables.log import events_of
from ...web.views.screen import Screen
from ...words.narrator import Line
from . import coach, forms, putting_back
from .choices import Choices
from .drawing import Drawing, draw, flights
from .marks import hindsight_of
from .narrator import NARRATOR
from .review import Review
from .sample import SAMPLE
from .what_if import ShyBearWhatIf


class ShyBearScreen(Screen):
    picture = "shy_bear/cards/bear.svg"
    cards = CARDS
    table_styles = ("shy_bear/table.css",)
    board_styles = ("shy_bear/table.css", "shy_bear/board.css")
    narrator = NARRATOR
    sample = SAMPLE
    faces_in_words = True
    what_if = ShyBearWhatIf()
    _state: State

    @staticmethod
    def lobby_options(players: int) -> tuple[str, ...]:
        return ("edition", "last_player") if players == 2 else ("edition",)

    @staticmethod
    def card_names(cards: Iterable[Card]) -> list[Term]:
        return [card_name(card) for card in cards]

    @property
    def layout(self) -> Layout:
        return self._state.layout

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.layout, self.say)

    @property
    def moment(self) -> str:
        return self.choices.controls if self.layout.phase == "turn" else self.layout.phase

    def read_form(self, do: str) -> list[Any]:
        return forms.moves_in(do, self.layout.players) or super().read_form(do)

    def title(self) -> str:
        edition = self.say(f"shy_bear.option.edition.{self.info.options.get('edition', 'original')}")
        return (Markup("{} <small>{}</small>") if self.say.html else "{} {}").format(super().title(), edition)

    def news(self) -> list[Line]:
        if self.begun:
            lines, cards = super().news(), self._cards_to_move()
            if any(line.todo for line in cards):  # They need the room more than the name of what was undone.
                lines = [line._replace(todo=False) for line in lines]
            return [*lines, *cards]
        is_pictured = self._table.info.settings.get("family")
        key = "dealing.title" if is_pictured else f"table.lay_out_{len(self.layout.players)}"
        lines = [Line(self.say(f"shy_bear.{key}"), todo=True)]
        if is_pictured and not self._table.announcement:
            lines += [Line(self.say("shy_bear.notebook.granted", who=holder)) for holder in self.info.aids]
        # A rematch keeps its notes, and nobody should have to find that out by chance.
        if self.info.notes and not (self._table.announcement or self._table.info.alerts):
            lines.append(Line(self.say("shy_bear.lobby.notes")))
        return lines

    def _cards_to_move(self) -> list[Line]:
        """After an undo, or the redo of a move that is too old to be told again."""
        log, kind = self._log, self._log.entries[-1].kind
        if kind not in ("undo", "redo"):
            return []
        if kind == "undo":
            lines = putting_back.after_undo(log, self.say)
        else:
            redone = log.done[-1].entry
            lines = [] if self._may_quote(redone) else putting_back.after_redo(redone.events, self.say)
        return [*lines, *putting_back.if_none_moved_yet(log, self.say)]

    def coaching(self) -> list[Line]:
        return coach.advice(self.choices, self._just_now, self.moves, self.say)

    def highlights(self) -> list[str]:
        return [self.say("shy_bear.standing.food", cards=card_name(self._food))] if self._food else []

    def drawing(self) -> Drawing:
        return draw(self.layout, self._food, events_of(self._log.steps[: self.moves]))

    def as_dealt(self) -> Drawing:
        return draw(self._log.start.layout)

    def flights(self) -> str:
        return flights(self._just_now)

    def has_new_cards(self, player: Player) -> bool:
        """Whether the deal or the last action showed them something for their notebook. Anyone could tell as much."""
        if not self._just_now:
            return not self.moves
        before = self._log.state_after(self.moves - 1).layout
        return sightings.shows_something(before, cast(ShyBearMove, self._log.steps[-1].move), player)

    def review(self) -> Review:
        return Review(self.info, self._log, self.say, partial(hindsight_of, self._table, self.info))

    @property
    def _just_now(self) -> Sequence[Event]:
        """The last action, unless an undo or a redo has come since."""
        return self._log.entries[-1].events if self.begun else ()

    @property
    def _food(self) -> Card | None:
        """Face up once it has been guessed."""
        last = self._log.steps[self.moves - 1].events if self.moves else ()
        return next((event.card for event in last if isinstance(event, Guessed) and event.right), None)


SCREEN = ShyBearScreen
