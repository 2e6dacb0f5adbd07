"""The read-only board for a big screen."""

from collections.abc import Sequence
from itertools import islice

from flask import Blueprint
from markupsafe import Markup

from ....games.interface import Player
from ....play.table import Table
from ....rulebook import cards
from ....rulebook.cards import CardRules
from ....rulebook.rulings import Text
from ....web.guards.access import at_table
from ....web.views.render import live_page
from ....words.furigana import with_furigana
from ....words.narrator import Line
from ....words.short_names import width

# How much news fits beside the table in small type. A Japanese letter takes two columns.
COLUMNS_OF_NEWS = 280

blueprint = Blueprint("board", __name__, url_prefix="/t/<table_id>")
blueprint.add_app_template_global(with_furigana)


@blueprint.get("/board")
@at_table()
def board(table: Table) -> str:
    return live_page(table, "board")


@blueprint.app_template_global()
def sides_of_table(players: Sequence[Player]) -> dict[str, list[Player]]:
    """Who sits along each side, in turn order from the side nearest the viewer."""
    at_an_end = 0 if len(players) < 4 else 1 if len(players) < 10 else 2
    facing = len(players) - 2 * at_an_end
    counts = {"near": facing - facing // 2, "next": at_an_end, "far": facing // 2, "last": at_an_end}
    in_turn = iter(players)
    return {side: list(islice(in_turn, count)) for side, count in counts.items()}


@blueprint.app_template_global()
def effects_of(game: str) -> list[tuple[Text, list[CardRules]]]:
    """Each effect once, with the cards that have it."""
    alike: dict[str, list[CardRules]] = {}
    for card in cards()[game].values():
        alike.setdefault(card.effect.en, []).append(card)
    return [(group[0].effect, group) for group in alike.values()]


def _columns(lines: list[Line]) -> int:
    text = "".join(Markup(line.text).striptags() for line in lines)
    return width(text)


@blueprint.app_template_filter()
def headlines(lines: list[Line]) -> list[Line]:
    """Nobody can scroll a TV, so long news is cut down to what people must do."""
    if _columns(lines) <= COLUMNS_OF_NEWS:
        return lines
    kept = [line for line in lines if line.todo] or lines
    # A line that would begin far below the fold is not worth sending.
    return [line for n, line in enumerate(kept) if _columns(kept[:n]) <= 2 * COLUMNS_OF_NEWS]
