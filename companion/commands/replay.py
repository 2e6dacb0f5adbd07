"""`companion replay`: run records through the referee."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ..games.codec import dump
from ..games.interface import Contradiction, Illegal, Malformed, Problem
from ..records.record import Record, RefusedMove
from ..screens import narrator
from ..tables.limits import RECORD_BYTES
from ..words.records import refused_move
from ..words.voice import LANGUAGES, Voice
from .terminal import echo, echo_json, terminal_language


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@click.option("--lang", type=click.Choice(LANGUAGES), help="The language of the words. Default: the terminal's.")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
def replay(as_json: bool, lang: str | None, files: tuple[Path, ...]) -> None:
    """Replay game records, and say what happened or which move was refused."""
    lang = lang or terminal_language()
    refused = False
    for path in files:
        if not as_json and len(files) > 1:
            _echo_line(f"== {path}")
        result = verdict(path, lang, None if as_json else _echo_line)
        refused |= not result["ok"]
        if as_json:
            echo_json(result)
        elif not result["ok"]:
            _echo_line(result["message"] + (f" [{result['rule']}]" if result.get("rule") else ""))
    sys.exit(int(refused))


def verdict(path: Path, lang: str, tell: Callable[[str], None] | None = None) -> dict[str, Any]:
    try:
        record = Record(_read(path))
    except Malformed as problem:
        return _refusal(None, problem, Voice(lang).problem(problem))
    say, teller, state = Voice(lang, record.names), narrator(record.game.id), record.start
    result: dict[str, Any] = {"ok": True}
    try:
        for step in record.steps():
            state = step.state
            if tell:
                tell(f"{step.number:>4}. {say.sentences(line.text for line in teller.tell(step.events, say))}")
    except RefusedMove as refused:
        message = say.problem(refused_move(refused, say))
        result = _refusal(refused.number, refused.problem, message)
    summary = record.game.summary(state)
    if tell:
        for line in ("", *teller.standing(summary, say)):
            tell(line)
    return result | {"state": dump(summary, say.name)}


def _echo_line(text: str) -> None:
    """On one line, so that a note cannot pass for a move."""
    echo(" ".join(text.splitlines()))


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(RECORD_BYTES + 1)
    except OSError as error:
        raise Malformed("record.unreadable", file=str(path)) from error


def _refusal(move: int | None, problem: Problem, message: str) -> dict[str, Any]:
    refusal = {"ok": False, "move": move, "kind": "malformed", "rule": None, "message": message}
    if isinstance(problem, Illegal):
        return refusal | {"kind": "illegal", "rule": problem.rule}
    if isinstance(problem, Contradiction):
        return refusal | {"kind": "contradiction", "conflicts_with": list(problem.conflicts_with)}
    return refusal
