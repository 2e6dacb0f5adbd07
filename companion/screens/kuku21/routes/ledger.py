"""Kuku21's ledger: set by set and round by round, who paid whom, how much and why."""

import csv
import io
import re
import unicodedata
from bisect import bisect_left

from flask import Blueprint, Response, request

from ....games.interface import Problem
from ....games.kuku21 import KUKU21
from ....games.kuku21.events import Paid
from ....games.kuku21.ledger import LedgerRound, Party, ledger
from ....games.kuku21.moves import TableMove
from ....tables.info import GameInfo
from ....tables.log import Log
from ....tables.names import is_control
from ....tables.table import Table
from ....web.guards.access import Role, at_table, my_role, open_game
from ....web.guards.checks import Missing
from ....web.guards.visitor import voice
from ....web.routes.records import download
from ....web.views.render import render_at

CSV_COLUMNS = ("move", "set", "round", "why", "from", "to", "chips", "note")
# What a spreadsheet would run as a formula, or turn into a number, date or truth value.
_NOT_READ_AS_TEXT = re.compile(r"[=+\-−@]|[\d\s.,:/%e()$¥-]*\d[\s.%)]*$|(true|false)$", re.IGNORECASE)

blueprint = Blueprint("ledger", __name__, url_prefix="/t/<table_id>/games/<int:number>")


def kuku21_game(table: Table, number: int) -> GameInfo:
    game = open_game(table, number)
    if game.game != KUKU21.id:
        raise Missing("guard.no_page")
    return game


def is_open(table: Table, game: GameInfo) -> bool:
    """Whether the game can still be written to."""
    return game is table.info.games[-1] and not (game.final or table.info.plan or table.log.frozen)


def open_log(table: Table, number: int) -> Log:
    game = kuku21_game(table, number)
    if not is_open(table, game):
        raise Problem("refusal.frozen" if table.log_of(game).frozen else "refusal.final")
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
@at_table(Role.WATCHER)
def page(table: Table, number: int) -> str:
    game = kuku21_game(table, number)
    log = table.log_of(game)
    last: int = log.summary_after(len(log.steps))["set"]
    first = 0 if pages_of_set(log, 0) else min(1, last)
    shown = min(max(request.args.get("set", last, type=int), first), last)
    pages = pages_of_set(log, shown)
    may_write = my_role(table) >= Role.PLAYER and is_open(table, game)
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
        may_recount=may_write and game.winners is None,
    )


@blueprint.get("/ledger.csv")
@at_table(Role.WATCHER)
def as_csv(table: Table, number: int) -> Response:
    game, say = kuku21_game(table, number), voice().plain
    sides: dict[Party, str] = {None: say("kuku21.pot")}
    sides.update((player, _as_text(name)) for player, name in table.info.names.items())
    rows = csv.writer(sheet := io.StringIO())
    rows.writerow(say(f"csv.{column}") for column in CSV_COLUMNS)
    for step in table.log_of(game).steps:
        for paid in (event for event in step.events if isinstance(event, Paid)):
            why, note = say(f"kuku21.reason.{paid.reason}"), _as_text(paid.note or "")
            rows.writerow(
                [step.number, paid.set, paid.round, why, sides[paid.payer], sides[paid.payee], paid.chips, note]
            )
    # Without the byte order mark, Japanese Excel reads the file as Shift_JIS.
    return download(game, "csv", sheet.getvalue().encode("utf-8-sig"), "text/csv")


def _as_text(typed: str) -> str:
    text = "".join(" " if is_control(char) else char for char in typed)
    return f"'{text}" if _NOT_READ_AS_TEXT.match(unicodedata.normalize("NFKC", text).strip()) else text
