"""What has been played: a table's games and wins, and a device's tables."""

import heapq
from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from babel.dates import format_date, format_time
from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ...games.interface import Player
from ...tables.info import GameInfo, TableInfo
from ...tables.table import Table
from ..access import Role, at_table, is_host
from ..errors import go_to
from ..guards import Missing
from ..paging import page_of
from ..site import site
from ..views import render_at
from ..visitor import visitor

TABLES_ON_A_PAGE = 20

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def history() -> str:
    hall, device = site().hall, visitor().device
    page = page_of(hall.tables_for(device), TABLES_ON_A_PAGE)
    hosted = {info.id for info in page.rows if is_host(hall, info, device)}
    return render_template("history.html", page=page, hosted=hosted)


@blueprint.get("/t/<table_id>/night")
@at_table(Role.WATCHER)
def night(table: Table) -> str:
    wins_at = Counter((game.game, winner) for game in table.info.games for winner in game.winners or ())
    return render_at(table, "night.html", wins_at=wins_at)


@blueprint.get("/t/<table_id>/games/<int:number>/delete")
@at_table(Role.HOST)
def ask_before_deleting(table: Table, number: int) -> str:
    if (game := table.info.game(number)) is None:
        raise Missing("guard.no_game")
    return render_at(table, "host/delete_game.html", this_game=game)


@blueprint.post("/t/<table_id>/games/<int:number>/delete")
@at_table(Role.HOST)
def delete_game(table: Table, number: int) -> ResponseReturnValue:
    table.delete_game(number)
    return go_to(f"/t/{table.info.id}/night")


@blueprint.app_template_filter()
def when(timestamp: float, lang: str) -> str:
    """In the server's time zone, which is the table's."""
    moment = datetime.fromtimestamp(timestamp)
    day = format_date(moment, "long" if lang == "ja" else "medium", lang)
    return f"{day} {format_time(moment.time(), 'short', locale=lang)}"


@blueprint.app_template_global()
def last_finished(tables: Iterable[TableInfo], most: int) -> list[tuple[TableInfo, GameInfo]]:
    finished = ((info, game) for info in tables for game in info.games if game.winners is not None)
    return heapq.nlargest(most, finished, key=lambda each: each[1].started)


@blueprint.app_template_filter()
def names_at(players: Iterable[Player], info: TableInfo) -> list[str]:
    """For a page about several tables, where one id means a different person at each."""
    return [info.people[player].name for player in players]
