"""What has been played: a table's games and standings, and a device's tables. Deleting them, too."""

import heapq
from collections import Counter
from collections.abc import Iterable
from functools import partial

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...games import GAMES
from ...games.interface import Player
from ...groups.league import placed, tallies_of
from ...groups.plays import plays_at
from ...groups.roster import Regular
from ...play.hosting import CountGame, DeleteGame, DeleteTable
from ...play.submit import submit
from ...play.table import Table
from ...tables.faces import faces_of
from ...tables.info import GameInfo
from ...tables.names import name_order
from ...tables.refusals import DamagedTable
from ...words.animal_names import called
from ..guards import forms
from ..guards.access import Role, at_table
from ..guards.visitor import visitor, voice
from ..site import site
from ..views.errors import go_to
from ..views.paging import page_read
from ..views.render import render_at
from ..views.table_view import TableView

TABLES_ON_A_PAGE = 20

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def history() -> str:
    tables, device = site().tables, visitor().device
    is_owner = device in tables.store.owners
    whose = None if is_owner else device
    page = page_read(tables.store.table_count(whose), TABLES_ON_A_PAGE, partial(tables.store.listed_tables, whose))
    infos = [listed.info for listed in page.rows if listed.info]
    damaged = {listed.id: listed.code for listed in page.rows if listed.info is None}
    hosted = {info.id for info in infos if is_owner or info.is_hosted_on(device)}
    hosted |= {table_id for table_id in damaged if tables.hosts_damaged(table_id, device)}
    views = [TableView.of(info) for info in infos]
    return render_template("history.html", page=page._replace(rows=views), damaged=damaged, hosted=hosted)


@blueprint.get("/t/<table_id>/night")
@at_table()
def night(table: Table) -> str:
    info, faces = table.info, faces_of(table.info.people)
    counted = [play for play in plays_at(info) if play.counted]
    names = {str(player): person.name for player, person in info.people.items()}
    standings = {game: placed(tallies_of(p for p in counted if p.game == game), "wins", names) for game in GAMES}
    wins = Counter(each.regular for play in counted for each in play.placings if each.won)
    return render_at(
        table,
        "night.html",
        standings={game: rows for game, rows in standings.items() if rows},
        wins=sorted(wins.items(), key=lambda each: (-each[1], name_order(names[each[0]]))),
        people={player: Regular(player, name, faces[player]) for player, name in voice().names.items()},
    )


@blueprint.post("/t/<table_id>/host/games/<int:number>/count")
@at_table()
def count_game(table: Table, number: int) -> ResponseReturnValue:
    submit(table, forms.actor(), CountGame(number, request.form.get("counted") == "yes"))
    return go_to(url_for("history.night", table_id=table.info.id, _anchor=f"game-{number}"))


@blueprint.get("/t/<table_id>/games/<int:number>/delete")
@at_table(Role.HOST)
def ask_before_deleting_game(table: Table, number: int) -> str:
    return render_at(table, "delete/game.html", this_game=table.game(number))


@blueprint.post("/t/<table_id>/games/<int:number>/delete")
@at_table()
def delete_game(table: Table, number: int) -> ResponseReturnValue:
    submit(table, forms.actor(), DeleteGame(number))
    return go_to(url_for("history.night", table_id=table.info.id))


@blueprint.route("/t/<table_id>/host/delete", endpoint="ask_before_deleting_table")
@blueprint.post("/t/<table_id>/host/delete")
def delete_table(table_id: str) -> ResponseReturnValue:
    try:
        return _delete_sound_table(table_id=table_id)
    except DamagedTable as damage:
        if request.method != "POST":
            site().tables.require_host_of_damaged(table_id, visitor().device)
            return render_template("delete/damaged.html", code=damage.facts["code"])
        site().tables.delete_damaged(table_id, visitor().device)
        return go_to(history_page() or url_for("home.home"))


@at_table(Role.HOST)
def _delete_sound_table(table: Table) -> ResponseReturnValue:
    if request.method != "POST":
        # Without its game, whose log may be damaged.
        return render_template("delete/table.html", table=TableView.of(table.info))
    submit(table, forms.actor(), DeleteTable())
    return go_to(history_page() or url_for("home.home"))


@blueprint.app_template_global()
def history_page() -> str | None:
    """The page of the history that the reader came from, if they did."""
    page = request.args.get("history", type=int)
    return url_for("history.history", page=page) if page else None


@blueprint.app_template_global()
def last_finished(tables: Iterable[TableView], most: int) -> list[tuple[TableView, GameInfo]]:
    finished = ((info, game) for info in tables for game in info.games if game.winners is not None)
    return heapq.nlargest(most, finished, key=lambda each: each[1].started)


@blueprint.app_template_filter()
def opaque(name: str) -> str:
    return voice().opaque(name)


@blueprint.app_template_filter()
def names_at(players: Iterable[Player], info: TableView) -> list[str]:
    """For a page about several tables, where one id means a different person at each."""
    names = called(info.people, visitor().voice)
    return [names[player] for player in players]
