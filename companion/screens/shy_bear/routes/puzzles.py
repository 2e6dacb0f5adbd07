"""The puzzles. Nothing is stored: the address says which puzzle, how far it has got, and what was answered."""

import re
import secrets
import time

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ....games.interface import Problem
from ....games.shy_bear import SHY_BEAR
from ....tables.refusals import Missing
from ....web.guards.visitor import voice
from ....web.views.zone import local_time
from ..puzzle_page import ANSWERS, FACES, PuzzlePage
from ..puzzles import LEVELS, Puzzle

SEED_DIGITS = 8  # Room for a date, as 20270131.
FRESH_SEEDS = 10**6  # Short to read out, and never a date.

blueprint = Blueprint("puzzles", __name__, url_prefix="/puzzles")


@blueprint.get("")
def menu() -> str:
    return render_template("shy_bear/puzzles/menu.html", game=SHY_BEAR, today=_todays(), levels=LEVELS)


@blueprint.get("/new")
def new() -> ResponseReturnValue:
    level = request.args.get("level", "today")
    return _open(_todays() if level == "today" else Puzzle(_level(level), secrets.randbelow(FRESH_SEEDS)))


@blueprint.before_app_request
def follow_shared_link() -> ResponseReturnValue | None:
    """A link is shared as `/?puzzle=2-123`, since a pocket site has only its front page until it is installed."""
    if request.endpoint != "home.home" or "puzzle" not in request.args:
        return None
    level, _, seed = request.args["puzzle"].partition("-")
    return _open(_named(level, seed))


@blueprint.get("/<level>/<seed>")
def page(level: str, seed: str) -> str:
    """`?turn=N` shows a turn, or after the last one the question. `?answer=` shows how that answer did."""
    puzzle, answer = PuzzlePage(_named(level, seed), voice()), request.args.get("answer")
    if answer is not None and answer not in ANSWERS:
        raise Problem("shy_bear.puzzle.no_such_answer")
    turn = min(max(request.args.get("turn", 0, type=int), 0), puzzle.turns + 1)
    name = "answer" if answer else "turn" if turn <= puzzle.turns else "question"
    shown = {"game": SHY_BEAR, "puzzle": puzzle, "say": puzzle.say, "table": {"faces": FACES}}
    return render_template(f"shy_bear/puzzles/{name}.html", **shown, turn=turn, answer=answer, memory=_memory())


def _todays() -> Puzzle:
    return Puzzle.of_day(local_time(time.time()).date())


def _memory() -> int | None:
    return 1 if request.args.get("memory") == "1" else None


def _open(puzzle: Puzzle) -> ResponseReturnValue:
    return redirect(url_for("puzzles.page", level=puzzle.level, seed=puzzle.seed, memory=_memory()))


def _level(typed: str) -> int:
    if typed not in map(str, LEVELS):
        raise Missing("shy_bear.puzzle.no_such_level")
    return int(typed)


def _named(level: str, seed: str) -> Puzzle:
    if not re.fullmatch(f"[0-9]{{1,{SEED_DIGITS}}}", seed):
        raise Missing("shy_bear.puzzle.no_such_seed", n=SEED_DIGITS)
    return Puzzle(_level(level), int(seed))
