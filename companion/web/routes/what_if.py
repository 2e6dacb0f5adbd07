"""What if: the referee's answer to a situation that the reader picks."""

from typing import NamedTuple

from flask import Blueprint, request

from ...games.interface import Illegal
from ...rulebook.what_if import EXAMPLE_PLAYERS, Branch
from ...tables.refusals import Missing
from ...words.narrator import Line
from ...words.voice import Voice
from ..guards.visitor import visitor
from ..site import site
from ..views.reader import Reader

blueprint = Blueprint("what_if", __name__)


class Told(NamedTuple):
    branch: Branch
    lines: list[Line]


@blueprint.get("/rules/<game:game_id>/what-if")
def what_if(game_id: str) -> str:
    if (trials := site().screens[game_id].what_if) is None:
        raise Missing("guard.no_page")
    reader, lang = Reader.of_request(), visitor().lang
    options = reader.options(game_id)
    picks = trials.picks(options)
    asked = request.args
    chosen = {pick.name: asked[pick.name] if asked.get(pick.name) in pick.values else pick.default for pick in picks}
    answer = trials.answer(chosen, options)

    say = Voice(lang, {who: Voice(lang)(f"what_if.player.{who}") for who in EXAMPLE_PLAYERS}, html=True)
    told = [Told(branch, _lines(game_id, branch, say)) for branch in answer.branches]
    cited = dict.fromkeys([*answer.rulings, *(line.rule for each in told for line in each.lines if line.rule)])
    template = "what_if_answer" if reader.wants_answer_only else "what_if"
    return reader.render(template, game_id, say=say, picks=picks, chosen=chosen, told=told, cited=list(cited))


def _lines(game: str, branch: Branch, say: Voice) -> list[Line]:
    lines = []
    for outcome in branch.outcomes:
        if isinstance(outcome, Illegal):
            lines.append(Line(say.problem(outcome), rule=outcome.rule))
        else:
            lines += site().screens[game].narrator.tell(outcome, say)
    return lines
