"""What if: the referee's answer to a situation that the reader picks."""

from typing import NamedTuple

from flask import Blueprint, request

from ...games.interface import Illegal
from ...rulebook.what_if import CAST, WHAT_IFS, Branch
from ...words.narrator import Line
from ...words.narrators import NARRATORS
from ...words.voice import Voice
from ..reader import GAME, Reader
from ..visitor import visitor

blueprint = Blueprint("what_if", __name__)


class Told(NamedTuple):
    branch: Branch
    lines: list[Line]


@blueprint.get(f"/rules/{GAME}/what-if")
def what_if(game_id: str) -> str:
    reader, lang = Reader.of_request(), visitor().lang
    options = reader.options(game_id)
    picks = WHAT_IFS[game_id].picks(options)
    asked = request.args
    chosen = {pick.name: asked[pick.name] if asked.get(pick.name) in pick.values else pick.default for pick in picks}
    answer = WHAT_IFS[game_id].answer(chosen, options)

    say = Voice(lang, {who: Voice(lang)(f"what_if.cast.{who}") for who in CAST}, html=True)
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
            lines += NARRATORS[game].tell(outcome, say)
    return lines
