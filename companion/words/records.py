"""Why a record was refused, in words."""

from ..games.interface import Contradiction, Problem
from ..records.record import RefusedMove
from .voice import Voice


def refused_move(refused: RefusedMove, say: Voice) -> Problem:
    """The refusal with the record's own names filled in, so that any voice of that language can tell it."""
    problem = refused.problem
    why = [say.problem(problem)]
    if isinstance(problem, Contradiction) and problem.conflicts_with:
        why.append(say("record.conflicts", moves=problem.conflicts_with, n=len(problem.conflicts_with)))
    return Problem("record.refused_move", move=refused.number, why=say.sentences(why))
