"""How quick, how small and how right the ruling look-up is: `python -m tests.benchmark lookup`."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import companion.screens  # noqa: F401  The games add their books.
from companion.rulebook.rulings import game_ids
from companion.rulebook.search import look_up
from companion.rulebook.search.index import file_of

CASES = Path(__file__).parent.parent / "cases"
SETS = {path.stem: path for path in sorted(CASES.glob("questions*.jsonl"))}
COMMANDS = {
    "help": ["--help"],
    "ask": ["ask", "親が山から猫ひいたらどうなんの"],
    "ask_json": ["ask", "--json", "--game", "shy_bear", "he said no but he had it"],
}


def load(name):
    return [json.loads(line) for line in SETS[name].read_text(encoding="utf-8").splitlines()]


def accuracy(questions, *, with_game=True):
    marks = {"first": [], "top_three": [], "declined": [], "asserted": [], "asserted_wrongly": []}
    for question in questions:
        got, is_close, _ = look_up(question["q"], question["game"] if with_game else None)
        if wanted := set(question["ids"]):
            marks["first"].append(bool(wanted & set(got[:1])))
            marks["top_three"].append(bool(wanted & set(got[:3])))
            marks["asserted"].append(bool(got) and not is_close)
            marks["asserted_wrongly"].append(marks["asserted"][-1] and not marks["first"][-1])
        else:
            marks["declined"].append(not got)
    return {name: statistics.mean(results) for name, results in marks.items()}


def milliseconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return (time.perf_counter() - start) * 1000


def command_times():
    """Taken in turn, so that a busy moment slows them all alike."""
    times = {name: [] for name in COMMANDS}
    for _ in range(11):
        for name, arguments in COMMANDS.items():
            command = [sys.executable, "-m", "companion", *arguments]
            times[name].append(milliseconds(subprocess.run, command, capture_output=True, check=True))
    return {f"{name}_ms": statistics.median(each) for name, each in times.items()}


def measure():
    figures = {}
    for name in SETS:
        for label, with_game in (("", True), ("no_game_", False)):
            scores = accuracy(load(name), with_game=with_game)
            figures |= {f"{name.replace('-', '_')}_{label}{mark}": share for mark, share in scores.items()}
    typed = [question["q"] for question in load("questions-hard")]
    times = [milliseconds(look_up, text[:end]) for text in typed for end in range(1, len(text) + 1)]
    figures |= command_times()
    figures |= {
        "ask_over_help": figures["ask_ms"] / figures["help_ms"],
        "median_ms": statistics.median(times),
        "p99_ms": statistics.quantiles(times, n=100)[-1],
        "very_long_question_ms": milliseconds(look_up, " ".join(typed) * 100),
        "models_kb": sum(len(file_of(game).read_bytes()) for game in game_ids()) / 1000,
    }
    return {name: round(value, 3) for name, value in figures.items()}
