"""Kuku21's ledger: set by set and round by round, who paid whom, how much and why."""

from bisect import bisect_left
from collections.abc import Mapping

from flask import Blueprint, Response, request

from ....games.interface import Player
from ....games.kuku21 import KUKU21
from ....games.kuku21.events import Paid
from ....games.kuku21.ledger import LedgerRound, Party, ledger
from ....games.kuku21.moves import TableMove
from ....play.table import Table
from ....tables.info import GameInfo
from ....tables.log import Log
from ....tables.refusals import Missing
from ....web.guards.access import Role, at_table, my_role, open_game
from ....web.guards.checks import heavy
from ....web.guards.visitor import voice
from ....web.routes.records import download
from ....web.views.render import render_at
from ....web.views.spreadsheet import as_text, csv_bytes
from ....words.voice import Voice
from ..chips import has_real_chips

CSV_COLUMNS = ("move", "set", "round", "why", "from", "to", "chips", "note")

blueprint = Blueprint("ledger", __name__, url_prefix="/t/<table_id>/games/<int:number>")


def kuku21_game(table: Table, number: int) -> GameInfo:
    game = open_game(table, number)
    if game.game != KUKU21.id:
        raise Missing("guard.no_page")
    return game


def open_log(table: Table, number: int) -> Log:
    if closed := table.why_closed(kuku21_game(table, number)):
        raise closed
    return table.log


def was_played_out(log: Log, page: LedgerRound) -> bool:
    """Whether the round is over, and was not cut short by someone leaving or the game being stopped."""
    if not page.moves:
        return False
    last = log.steps[page.moves[-1] - 1]
    before = log.state_after(last.number - 1)
    return not isinstance(last.move, TableMove) and last.state.round.number != before.round.number


def pages_of_set(log: Log, set_: int) -> dict[int, LedgerRound]:
    before, after = _moves_before(log, set_), _moves_before(log, set_ + 1)
    moves = ((step.number, step.events) for step in log.steps[before:after])
    return ledger(moves, _holdings(log, before)).get(set_, {})


def _moves_before(log: Log, set_: int) -> int:
    return bisect_left(log.steps, set_, key=lambda step: log.summary_after(step.number)["set"])


def _holdings(log: Log, moves: int) -> dict[Party, int]:
    summary = log.summary_after(moves)
    return {**summary["chips"], None: summary["pot"]}


@blueprint.get("/ledger")
@at_table()
def page(table: Table, number: int) -> str:
    game = kuku21_game(table, number)
    log = table.log_of(game)
    last: int = log.summary_after(len(log.steps))["set"]
    first = 0 if pages_of_set(log, 0) else min(1, last)
    shown = min(max(request.args.get("set", last, type=int), first), last)
    pages = pages_of_set(log, shown)
    may_write = my_role(table) >= Role.PLAYER and not table.why_closed(game)
    return render_at(
        table,
        "kuku21/ledger.html",
        sets=range(first, last + 1),
        shown=shown,
        number=number,
        pages=pages,
        kind_of=lambda event: type(event).__name__,
        opening=_holdings(log, _moves_before(log, shown)),
        closing=_holdings(log, _moves_before(log, shown + 1)),
        amendable={round_ for round_, page in pages.items() if may_write and was_played_out(log, page)},
        may_recount=may_write and has_real_chips(table.info),
    )


@blueprint.get("/ledger.csv")
@heavy
@at_table()
def as_csv(table: Table, number: int) -> Response:
    game, say = kuku21_game(table, number), Voice(voice().lang)
    sides = _sides(voice().names, say)
    rows: list[list[object]] = [[say(f"csv.{column}") for column in CSV_COLUMNS]]
    for step in table.log_of(game).steps:
        for paid in (event for event in step.events if isinstance(event, Paid)):
            why = say(f"kuku21.reason.{paid.reason}")
            note = as_text(paid.note or "") or (say("recount.title") if paid.recount else "")
            rows.append(
                [step.number, paid.set, paid.round, why, sides[paid.payer], sides[paid.payee], paid.chips, note]
            )
    return download(game, "csv", csv_bytes(rows), "text/csv")


def _sides(names: Mapping[Player, str], say: Voice) -> dict[Party, str]:
    """A cell for each. A spreadsheet ignores case, and must not sum a player called Pot with the pot."""
    sides: dict[Party, str] = {None: say("kuku21.pot"), **{player: as_text(name) for player, name in names.items()}}
    for player in names:
        if sides[player].casefold() == sides[None].casefold():
            taken = {cell.casefold() for cell in sides.values()}
            while sides[player].casefold() in taken:
                sides[player] = say("csv.player", name=sides[player])
    return sides
