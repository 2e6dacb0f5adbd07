"""What has been played: a table's games and wins, and a device's tables."""

import heapq
from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from babel.dates import format_date, format_time
from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ...games.interface import Player
from ...tables.info import GameInfo
from ...tables.table import Table
from ..guards.access import Role, at_table, is_host
from ..guards.checks import Missing
from ..guards.visitor import visitor
from ..site import site
from ..views.errors import go_to
from ..views.links import url_for
from ..views.paging import page_of
from ..views.render import render_at
from ..views.table_view import TableView

TABLES_ON_A_PAGE = 20

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def history() -> str:
    tables, device = site().tables, visitor().device
    page = page_of(tables.tables_for(device), TABLES_ON_A_PAGE)
    hosted = {info.id for info in page.rows if is_host(tables, info, device)}
    return render_template(
        "history.html", page=page._replace(rows=[TableView.of(info) for info in page.rows]), hosted=hosted
    )


@blueprint.get("/t/<table_id>/night")
@at_table(Role.WATCHER)
def night(table: Table) -> str:
    wins_at = Counter((game.game, winner) for game in table.info.games for winner in game.winners or ())
    return render_at(table, "night.html", wins_at=wins_at)


@blueprint.get("/t/<table_id>/games/<int:number>/delete")
@at_table(Role.HOST)
def ask_before_deleting_game(table: Table, number: int) -> str:
    if (game := table.info.game(number)) is None:
        raise Missing("guard.no_game")
    return render_at(table, "delete/game.html", this_game=game)


@blueprint.post("/t/<table_id>/games/<int:number>/delete")
@at_table(Role.HOST)
def delete_game(table: Table, number: int) -> ResponseReturnValue:
    table.delete_game(number)
    return go_to(url_for("history.night", table_id=table.info.id))


@blueprint.get("/t/<table_id>/host/delete")
@at_table(Role.HOST)
def ask_before_deleting_table(table: Table) -> str:
    return render_at(table, "delete/table.html")


@blueprint.post("/t/<table_id>/host/delete")
@at_table(Role.HOST)
def delete_table(table: Table) -> ResponseReturnValue:
    site().tables.delete(table)
    return go_to(url_for("home.home"))


@blueprint.app_template_filter()
def when(timestamp: float, lang: str) -> str:
    """In the server's time zone, which is the table's."""
    moment = datetime.fromtimestamp(timestamp)
    day = format_date(moment, "long" if lang == "ja" else "medium", lang)
    return f"{day} {format_time(moment.time(), 'short', locale=lang)}"


@blueprint.app_template_global()
def last_finished(tables: Iterable[TableView], most: int) -> list[tuple[TableView, GameInfo]]:
    finished = ((info, game) for info in tables for game in info.games if game.winners is not None)
    return heapq.nlargest(most, finished, key=lambda each: each[1].started)


@blueprint.app_template_filter()
def names_at(players: Iterable[Player], info: TableView) -> list[str]:
    """For a page about several tables, where one id means a different person at each."""
    return [info.people[player].name for player in players]
