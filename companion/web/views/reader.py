"""Someone reading the rulebook: on a page or in a table's sheet, with that table's options or with none."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from flask import g, render_template, request, url_for
from markupsafe import Markup, escape

from ...games import GAMES
from ...games.codec import dump, parse_options
from ...play.table import Table
from ...rulebook import Ruling, Topic, cards, guides, topics
from ...rulebook.moment import LOBBY, bearing_on
from ...rulebook.rulings import TableOptions, Text
from ...rulebook.search import Found, Scene
from ...words.animal_names import called
from ...words.furigana import with_furigana
from ..guards.access import Role, find_table, me, my_role
from ..guards.visitor import visitor, voice
from .errors import htmx
from .help_links import Link, edition, links_at
from .render import render_at
from .table_answers import TableAnswers


@dataclass(frozen=True)
class TableRules:
    """What the rulebook needs to know of the reader's table."""

    table: str
    game: str
    options: TableOptions
    may_change: bool
    in_play: bool
    changes_in_play: bool  # Whether the game under way can take new options.

    @classmethod
    def at(cls, table: Table) -> "TableRules":
        info = table.info
        options = parse_options(GAMES[info.game_id], info.plan.options) if info.plan else table.log.options_now
        in_play = not info.plan and not table.log.frozen and info.games[-1].winners is None
        changes_in_play = in_play and table.log.game.changes_options
        return cls(info.id, info.game_id, dump(options), my_role(table) >= Role.PLAYER, in_play, changes_in_play)


@dataclass(frozen=True)
class Reader:
    """What the rulebook's templates know as `reader`."""

    at_table: TableRules | None
    _table: Table | None = None

    @classmethod
    def at(cls, table: Table) -> "Reader":
        return cls(TableRules.at(table), table)

    @classmethod
    def of_request(cls) -> "Reader":
        """To a stranger, `?table=` means nothing, so that a link passed on still opens and tells nothing."""
        table = find_table(request.args["table"]) if "table" in request.args else None
        if table is None:
            return cls(None)
        with table.lock:
            if my_role(table) < Role.WATCHER:
                return cls(None)
            g.table = table  # So that the visitor's voice knows its names.
            return cls.at(table)

    @property
    def game(self) -> str | None:
        return self.at_table.game if self.at_table else None

    @property
    def in_sheet(self) -> bool:
        return bool(htmx)

    @property
    def wants_answer_only(self) -> bool:
        """Whether ask.js is asking, for a form that is already on the screen."""
        return "X-Answer-Only" in request.headers

    def options(self, game: str) -> TableOptions | None:
        return self.at_table.options if self.at_table and self.at_table.game == game else None

    def url(self, endpoint: str = "rules.index", **values: Any) -> str:
        """A rulebook address that remembers the reader's table."""
        values["table"] = self.at_table and self.at_table.table
        return url_for(endpoint, **{name: value for name, value in values.items() if value})

    def link(self, endpoint: str = "rules.index", **values: Any) -> Markup:
        """The attributes of a link that stays in the sheet, if that is where the reader is."""
        pattern = 'href="{0}" hx-get="{0}"' if self.in_sheet else 'href="{0}"'
        return Markup(pattern).format(self.url(endpoint, **values))

    def text(self, words: Text) -> Markup:
        text = words(voice().voice)
        return with_furigana(text) if text == words.ja else escape(text)

    @contextmanager
    def _game(self) -> Iterator[TableAnswers | None]:
        """The game on the reader's table, if one is, and locked meanwhile."""
        if not (table := self._table):
            yield None
            return
        with table.lock:
            yield None if table.info.plan or table.log.frozen else TableAnswers.at(table)

    def at_hand(self) -> list[Ruling]:
        """The rulings that this moment raises."""
        with self._game() as game:
            if game:
                return bearing_on(game.play.game.id, game.moment, game.just_applied())
            return bearing_on(self._table.info.game_id, LOBBY, ()) if self._table and self._table.info.plan else []

    def scene(self) -> Scene | None:
        """A copy of what a search needs, so that the table is never locked during one."""
        if not (table := self._table):
            return None
        with self._game() as game:
            people = called(table.info.people, visitor().voice), me(table)
            return Scene(*people, game.just_applied(), game.instead(), has_game=True) if game else Scene(*people)

    def applied(self, ruling: Ruling) -> str | None:
        with self._game() as game:
            return game.applied(ruling.id) if game and game.play.game.id == ruling.game else None

    def about_the_table(self, question: str, found: Found) -> list[str]:
        with self._game() as game:
            return game.lines(question, found.who) if game else []

    def help_text(self, topic: Topic) -> Markup:
        text = topic.text(voice().voice, self.game, edition())
        return with_furigana(text) if voice().voice == "ja" else escape(text)

    def buttons(self, topic: Topic) -> list[Link]:
        return links_at(self._table, topic) if self._table and not self._table.info.is_sample else []

    def is_partly_ours(self, ruling: Ruling, with_detail: bool = False) -> bool:
        """Whether our reading is mixed into the answer of a ruling that has another basis."""
        options = self.options(ruling.game)
        passages = ruling.answer_passages(options) + (ruling.detail_passages(options) if with_detail else ())
        return ruling.basis != "reading" and any(passage.reading for passage in passages)

    def cures(self, ruling: Ruling) -> Markup:
        """For a mishap's ruling, the buttons that put the reader's own game right, if they may."""
        if not (ruling.mishap and (table := self._table)):
            return Markup()
        with table.lock:
            info = table.info
            is_open = not (info.plan or table.log.frozen or info.games[-1].final)
            if not (is_open and info.game_id == ruling.game and my_role(table) >= Role.PLAYER):
                return Markup()
            return Markup(render_at(table, "rules/cures.html", in_sheet=self.in_sheet))

    def options_sheet(self, option: str) -> str:
        """The table's sheet that changes this option: the game's own if play allows it, or else the lobby's."""
        assert self.at_table is not None
        is_choice = isinstance(self.at_table.options[option], str)
        return "options" if self.at_table.changes_in_play and is_choice else "plan"

    def render(self, name: str, game: str | None, **context: Any) -> str:
        return render_template(f"rules/{name}.html", game=game and GAMES[game], **self.context(), **context)

    def context(self) -> dict[str, Any]:
        """What each of the rulebook's templates is given."""
        frame = "rules/sheet.html" if self.in_sheet else "rules/page.html"
        return {"reader": self, "frame": frame, "cards": cards(), "guides": guides(), "topics": topics()}
