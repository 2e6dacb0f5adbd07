"""How quick and how small the Shy Bear referee is: `python -m tests.benchmark shy_bear`."""

import gc
import json
import random
import statistics
import time
import tracemalloc
from pathlib import Path

from companion.games import codec
from companion.games.interface import Contradiction, Problem
from companion.games.shy_bear import SHY_BEAR
from companion.games.shy_bear.arrangements import mixed
from companion.games.shy_bear.notebook import Mark, Notebook, Timeline
from tests.shy_bear.real_table import CARDS, RealTable, start

CASES = Path(__file__).parent.parent / "cases"
FILES = ("worked.jsonl", "shy-bear-simulated.jsonl")


def timed(state, raw):
    """Seconds taken, and the next state or the refusal."""
    began = time.perf_counter()
    try:
        result = SHY_BEAR.play(state, codec.parse_move(SHY_BEAR, raw)).state
    except Problem as problem:
        result = problem
    return time.perf_counter() - began, result


def replay(record):
    """The seconds that each move took, and every state."""
    times, states = [], [start(record["players"], record.get("first"), **record.get("options", {}))]
    for move in record["moves"]:
        seconds, result = timed(states[-1], move)
        times.append(seconds)
        if isinstance(result, Problem):
            break
        states.append(result)
    return times, states


def long_game(length, seed):
    """Two players name all nine cards at once, then keep every one hidden and on the move."""
    table = RealTable(seed, ["A", "B"], {"wrong_guess": "miss"})
    unnamed = set(CARDS)

    def hides(move):
        return move["do"] in ("swap", "recover") or move.get("hit") is False

    # Always the same wrong guess, since different ones would give the food away and shrink the set.
    decoy = next(card for card in CARDS if card != table.food)
    while len(table.moves) < length:
        move = table.choose(lambda move: hides(move) and (not unnamed or move.get("card") in unnamed))
        if not hides(move):
            move = table.choose(hides)
        if not hides(move):
            move = {"do": "guess", "by": move["by"], "card": decoy, "right": False}
        unnamed.discard(move.get("card"))
        table.do(move)
    return table.record()


def megabytes_kept(record):
    gc.collect()
    tracemalloc.start()
    _, states = replay(record)
    mixed.cache_clear()  # Shared by every table, and bounded.
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(states) > len(record["moves"]) - 1
    return kept / 1e6


def slowest_explanation(states):
    """Try a sample of the legal moves in each state, and time those that are contradictions."""
    chance, times = random.Random(0), []
    for state in states:
        moves = list(SHY_BEAR.legal_moves(state))
        for move in chance.sample(moves, min(12, len(moves))):
            seconds, result = timed(state, codec.dump(move))
            if isinstance(result, Contradiction):
                times.append(seconds)
    return max(times)


def notebook_time(record):
    """Seconds to work out the first player's notebook from nothing, with their first card marked."""
    _, states = replay(record)
    moves = [codec.parse_move(SHY_BEAR, raw) for raw in record["moves"]]
    began = time.perf_counter()
    timeline = Timeline(states[0].layout.players[0], states[0], zip(moves, states[1:], strict=False))
    notebook = Notebook(timeline, [Mark(timeline.sightings[0], "honey")])
    notebook.whereabouts()
    notebook.seen(timeline.holding())
    return time.perf_counter() - began


def measure():
    lines = [line for name in FILES for line in (CASES / name).read_text(encoding="utf-8").splitlines()]
    cases = [case for case in map(json.loads, lines) if case["game"] == "shy_bear"]
    times = [seconds for case in cases for seconds in replay(case)[0]]
    figures = {
        "cases_moves": len(times),
        "cases_median_move_ms": statistics.median(times) * 1000,
        "cases_slowest_move_ms": max(times) * 1000,
        "cases_longest_game_mb": megabytes_kept(max(cases, key=lambda case: len(case["moves"]))),
        "cases_median_notebook_ms": statistics.median(map(notebook_time, cases)) * 1000,
        "cases_slowest_notebook_ms": max(map(notebook_time, cases)) * 1000,
    }
    for length in (300, SHY_BEAR.max_moves):
        record = long_game(length, seed=1)
        times, states = replay(record)
        figures |= {
            f"game_of_{length}_replay_ms": sum(times) * 1000,
            f"game_of_{length}_slowest_move_ms": max(times) * 1000,
            f"game_of_{length}_slowest_late_contradiction_ms": slowest_explanation(states[-10:]) * 1000,
            f"game_of_{length}_notebook_ms": notebook_time(record) * 1000,
            f"game_of_{length}_every_state_mb": megabytes_kept(record),
        }
    return {name: round(value, 2) for name, value in figures.items()}
