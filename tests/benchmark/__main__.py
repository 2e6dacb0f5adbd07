"""`python -m tests.benchmark [PART...]`: every figure in docs/performance.md. It needs Linux and an idle machine."""

import sys
from importlib import import_module

PARTS = ("server", "page", "paint", "shy_bear", "puzzles", "lookup", "records", "league", "cafe", "pocket")
CEILINGS = {
    "server": {
        "move / baseline": 1.7,
        "move 5,000 / move 50": 2,
        "undo at 5,000 / undo at 50": 2,
        "200 tables: moves that did not reach all 8 phones": 0,
        "200 tables: p99 (ms)": 100,
        "200 tables: peak memory (MB)": 250,
    },
    "page": {
        f"table page, {game}: {name}": most
        for game in ("Kuku21", "Shy Bear")
        for name, most in {"cold (KB)": 65, "static files fetched on a second visit": 0}.items()
    },
    "cafe": {
        "heavy work: p99 / quiet": 5,
        "heavy work: moves lost": 0,
        "heavy work: peak memory (MB)": 400,
        **{
            f"{page}: against a tenth": 2
            for page in ("home", "history", "People", "league, night", "league, year", "league, all")
        },
        "start / empty": 2,
        "1,000 tables: moves lost": 0,
    },
    "paint": {"a round, in picks": 3},
    "puzzles": {f"level {level}: p99 (ms)": 200 for level in (1, 2, 3)},
    "pocket": {"whole site, gzipped (MB)": 11, "reopening against stock": 1},
}


def flattened(figures, prefix=""):
    for name, figure in figures.items():
        if isinstance(figure, dict):
            yield from flattened(figure, f"{prefix}{name}: ")
        else:
            yield f"{prefix}{name}", figure


missed = []
for part in sys.argv[1:] or PARTS:
    print(f"[{part}]")
    figures = dict(flattened(import_module(f"tests.benchmark.{part}").measure()))
    for name, figure in figures.items():
        print(f"{name}: {figure}", flush=True)
    missed += [f"{name} is over {most}" for name, most in CEILINGS.get(part, {}).items() if figures[name] > most]
sys.exit("\n".join(missed) or None)
