"""The private notebook. The whole table is told who has it, and only that person's own device sees inside."""

from collections.abc import Iterable

from flask import Blueprint, Response, request

from ....games.interface import Player, Problem
from ....games.shy_bear import SHY_BEAR
from ....games.shy_bear.cards import CARDS, Card, card_name
from ....games.shy_bear.notebook import Mark, Notebook
from ....play.table import Announcement, Table
from ....tables.info import GameInfo
from ....web.guards import forms
from ....web.guards.access import Role, at_table, me
from ....web.guards.checks import Forbidden
from ....web.guards.current import once
from ....web.guards.visitor import visitor, voice
from ....web.views.render import done, render_at, screen_of, sheet
from ..marks import KeptMarks
from ..notebook import NotebookPage

blueprint = Blueprint("notebook", __name__, url_prefix="/t/<table_id>/notebook")


@blueprint.post("/grant")
@at_table(Role.PLAYER)
@once
def grant(table: Table) -> Response:
    """To `person`, or with none, to nobody."""
    game, person = _game_posted_to(table), Player(request.form.get("person", "")) or None
    if person and person not in game.players:
        raise Problem("table.no_such_person")
    if person != game.notebook:
        if request.form.get("before", "") != (game.notebook or ""):
            raise Problem("refusal.sheet_gone")
        key = "handed_on" if person and game.notebook else "granted" if person else "taken_back"
        told = Announcement(f"shy_bear.notebook.{key}", {"who": person, "before": game.notebook})
        table.update(table.info.with_last_game(notebook=person), told)
    return done(table)


@blueprint.get("")
@at_table(Role.WATCHER)
def page(table: Table) -> str:
    """Anyone else is shown what a notebook is, and whose."""
    owner = _game_in_play(table).notebook
    if owner is None or owner != me(table):
        return render_at(table, "shy_bear/sheets/handicap.html")
    return _render(table, KeptMarks(table, visitor().device, owner), owner, request.args.get("at"))


@blueprint.post("")
@at_table(Role.PLAYER)
def mark(table: Table) -> Response:
    """`mark` or `rub_out` is a sighting's id and a card. Sending either twice does no more than once."""
    owner = _game_posted_to(table).notebook
    if owner is None or owner != me(table):
        raise Forbidden("refusal.sheet_gone")
    kept = KeptMarks(table, visitor().device, owner)
    name, card = _named(request.form.get("mark") or request.form.get("rub_out", ""))
    if name not in kept.sightings:
        return _refused(_render(table, kept, owner, None, Problem("shy_bear.notebook.too_late")))
    wanted, marks = Mark(kept.sightings[name], card), kept.read()
    if "rub_out" in request.form:
        kept.write(each for each in marks if each != wanted)
        return sheet(_render(table, kept, owner, name))

    believed = Notebook(kept.timeline, marks).marks
    if clashes := Notebook(kept.timeline, dict.fromkeys([*believed, wanted])).clashes:
        against = [each for each in clashes[0].marks if each != wanted]
        problem = Problem(f"shy_bear.notebook.{'against_marks' if against else 'impossible'}", card=card_name(card))
        return _refused(_render(table, kept, owner, name, problem, against))
    # The new mark takes the place of any on the same cards that had been set aside.
    others = [each for each in marks if each in believed or each.sighting != wanted.sighting]
    kept.write(dict.fromkeys([*others, wanted]))
    return sheet(_render(table, kept, owner, name))


def _game_in_play(table: Table) -> GameInfo:
    if table.info.plan or table.info.game_id != SHY_BEAR.id or table.log.frozen:
        raise Problem("refusal.sheet_gone")
    return table.info.games[-1]


def _game_posted_to(table: Table) -> GameInfo:
    game = _game_in_play(table)
    if forms.post().game != game.number:
        raise Problem("refusal.other_game")
    if game.final:
        raise Problem("refusal.final")
    return game


def _named(value: str) -> tuple[str, Card]:
    name, _, wanted = value.partition(" ")
    for card in CARDS:
        if card == wanted:
            return name, card
    raise Problem("form.incomplete")


def _refused(html: str) -> Response:
    """In the notebook itself rather than a notice, so that the mark to blame can be rubbed out there and then."""
    answer = sheet(html)
    answer.status_code = 422
    return answer


def _render(
    table: Table,
    kept: KeptMarks,
    owner: Player,
    at: str | None,
    problem: Problem | None = None,
    against: Iterable[Mark] = (),
) -> str:
    say = screen_of(table, voice()).say
    book = NotebookPage(kept, Notebook(kept.timeline, kept.read()), table.log, owner, say)
    refusal = {"problem": problem, "against": book.lines(against)}
    return render_at(table, "shy_bear/notebook.html", book=book, asking=book.asking(at), **refusal)
