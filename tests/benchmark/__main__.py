"""`python -m tests.benchmark [PART...]`: every figure in docs/performance.md. It needs Linux and an idle machine."""

import sys
from importlib import import_module

PARTS = ("server", "page", "paint", "shy_bear", "lookup", "records", "league", "pocket")

for part in sys.argv[1:] or PARTS:
    print(f"[{part}]")
    for name, figure in import_module(f"tests.benchmark.{part}").measure().items():
        print(f"{name}: {figure}", flush=True)
