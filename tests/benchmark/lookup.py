"""How quick, how small and how right the ruling look-up is: `python -m tests.benchmark lookup`."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from companion.rulebook.search import look_up

QUESTIONS = Path(__file__).parent.parent / "cases" / "questions.jsonl"

# Each runs in a fresh interpreter, since the models are fitted once in a process.
START_UP = """
import time
from companion.rulebook.search import look_up
start = time.perf_counter()
look_up("")
print(time.perf_counter() - start)
"""
MEMORY = """
import tracemalloc
from companion.rulebook.search import look_up
tracemalloc.start()
look_up("")
print(*tracemalloc.get_traced_memory())
"""


def load(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def accuracy(questions, *, with_game=True):
    marks = {"first": [], "top_three": [], "declined": []}
    for question in questions:
        got = look_up(question["q"], question["game"] if with_game else None)
        if wanted := set(question["ids"]):
            marks["first"].append(bool(wanted & set(got[:1])))
            marks["top_three"].append(bool(wanted & set(got[:3])))
        else:
            marks["declined"].append(not got)
    return {name: statistics.mean(results) for name, results in marks.items()}


def milliseconds(question):
    start = time.perf_counter()
    look_up(question)
    return (time.perf_counter() - start) * 1000


def run(script):
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    return [float(figure) for figure in output.split()]


def measure():
    questions = load(QUESTIONS)
    held_out = load(QUESTIONS.with_name("questions-held-out.jsonl"))
    figures = {f"held_out_{name}": share for name, share in accuracy(held_out).items()}
    figures |= {f"held_out_no_game_{name}": share for name, share in accuracy(held_out, with_game=False).items()}
    times = [milliseconds(q["q"][:end]) for q in questions for end in range(1, len(q["q"]) + 1)]
    kept, peak = run(MEMORY)
    figures |= {
        "median_ms": statistics.median(times),
        "p99_ms": statistics.quantiles(times, n=100)[-1],
        "very_long_question_ms": milliseconds(" ".join(q["q"] for q in questions) * 100),
        "start_up_s": run(START_UP)[0],
        "kept_mb": kept / 1e6,
        "peak_mb": peak / 1e6,
    }
    return {name: round(value, 3) for name, value in figures.items()}
