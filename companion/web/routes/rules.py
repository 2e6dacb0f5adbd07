"""The rulebook's pages, and the table's "?". Asked for by htmx, each is a sheet over the table instead."""

from flask import Blueprint, request

from ...play.table import Table
from ...rulebook import Ruling, books, cards, guides, rulings
from ...rulebook.moment import LOBBY, bearing_on
from ...rulebook.search import LONGEST_QUESTION, Found, look_up
from ...tables.refusals import Missing
from ..guards.access import at_table
from ..guards.visitor import voice
from ..views.reader import Reader
from ..views.render import render_at, screen_of

blueprint = Blueprint("rules", __name__)


def _question() -> str:
    return request.args.get("q", "").strip()[:LONGEST_QUESTION]


@blueprint.get("/rules")
def index() -> str:
    reader, question = Reader.of_request(), _question()
    game = reader.at_table.game if reader.at_table else None
    found = look_up(question, game) if question else Found([])
    return reader.render(
        "answers" if reader.wants_answer_only else "index",
        game,
        games=[game] if game else list(books()),
        question=question,
        answers=_for_the_table([rulings()[id] for id in found.ids], reader),
        is_close=found.is_close,
    )


def _for_the_table(answers: list[Ruling], reader: Reader) -> list[Ruling]:
    """If the best is about a setting that the table did not choose, and the one on its own was found, that leads."""
    if not answers or answers[0].holds(options := reader.options(answers[0].game)):
        return answers
    return sorted(answers, key=lambda ruling: not (ruling.describes and ruling.holds(options)))


@blueprint.get("/rules/<ruling_id>")
def ruling(ruling_id: str) -> str:
    if (found := rulings().get(ruling_id)) is None:
        raise Missing("rules.no_ruling")
    about = [card for card in cards()[found.game].values() if found.chapter == "cards" and found.id in card.rulings]
    return Reader.of_request().render("ruling", found.game, ruling=found, about=about, question=_question())


@blueprint.get("/rules/<game:game_id>/cards/<slug>")
def card(game_id: str, slug: str) -> str:
    if (found := cards()[game_id].get(slug)) is None:
        raise Missing("rules.no_card")
    return Reader.of_request().render("card", game_id, card=found)


@blueprint.get("/rules/<game:game_id>/how-to-play")
def how_to_play(game_id: str) -> str:
    if (guide := guides().get(game_id)) is None:
        raise Missing("guard.no_page")
    return Reader.of_request().render("guide", game_id, guide=guide)


@blueprint.get("/t/<table_id>/help")
@at_table()
def help_at_table(table: Table) -> str:
    """A question in the address is left to ask.js, so that the table is never locked during a search."""
    reader = Reader.at(table)
    if reader.in_sheet:
        return render_at(table, "rules/help.html", **reader.context(), question=_question())
    return reader.render("help", table.info.game_id, question=_question())


@blueprint.get("/t/<table_id>/help/more")
@at_table()
def more_help(table: Table) -> str:
    return Reader.at(table).render("more", table.info.game_id, now=_bearing_now(table))


def _bearing_now(table: Table) -> list[Ruling]:
    game = table.info.game_id
    if table.info.plan:
        return bearing_on(game, LOBBY, ())
    if table.log.frozen:
        return []
    play = screen_of(table, voice())
    # Only the news that is on every screen, which keeps a memory game's earlier moves out of it.
    return bearing_on(game, play.moment, [line.rule for line in play.news() if line.rule])
