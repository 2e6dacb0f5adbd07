"""How long a puzzle takes to deal, over 1,000 seeds of each level: `python -m tests.benchmark puzzles`."""

import statistics
import time

from companion.screens.shy_bear.puzzles import LEVELS, Puzzle


def milliseconds(puzzle):
    began = time.process_time()
    puzzle.deal()
    return (time.process_time() - began) * 1000


def measure():
    figures = {}
    for level in LEVELS:
        cuts = statistics.quantiles((milliseconds(Puzzle(level, seed)) for seed in range(1000)), n=100)
        figures[f"level {level}"] = {"median (ms)": round(cuts[49]), "p99 (ms)": round(cuts[98])}
    return figures
