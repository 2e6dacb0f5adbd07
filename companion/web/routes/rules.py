"""The rulebook's pages, and the table's "?". Asked for by htmx, each is a sheet over the table instead."""

from flask import Blueprint, request

from ...play.table import Table
from ...rulebook import books, cards, guides, rulings, topics
from ...rulebook.search import LONGEST_QUESTION, Found, look_up
from ...tables.refusals import Missing
from ..guards.access import at_table
from ..views.reader import Reader
from ..views.render import render_at

blueprint = Blueprint("rules", __name__)


def _question() -> str:
    return request.args.get("q", "").strip()[:LONGEST_QUESTION]


@blueprint.get("/rules")
def index() -> str:
    reader, question = Reader.of_request(), _question()
    game, scene = reader.game, reader.scene()
    found = look_up(question, game, scene) if question else Found([])
    return reader.render(
        "answers" if reader.wants_answer_only else "index",
        game,
        games=[game] if game else list(books()),
        question=question,
        found=found._replace(ids=_for_the_table(found.ids, reader)),
        has_game=scene and scene.has_game,
    )


def _for_the_table(ids: list[str], reader: Reader) -> list[str]:
    """If the best is about a setting that the table did not choose, and the one on its own was found, that leads."""
    best = rulings().get(ids[0]) if ids else None
    if best is None or best.holds(options := reader.options(best.game)):
        return ids
    of_game = (ruling for ruling in rulings().values() if ruling.game == best.game)
    own = {ruling.id for ruling in of_game if ruling.describes and ruling.holds(options)}
    return sorted(ids, key=lambda id: id not in own)


@blueprint.get("/rules/<ruling_id>")
def ruling(ruling_id: str) -> str:
    if topic := topics().get(ruling_id):
        reader = Reader.of_request()
        return reader.render("topic", reader.game, topic=topic, question=_question())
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
    return Reader.at(table).render("more", table.info.game_id)
