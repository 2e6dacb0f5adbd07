"""The server's speed: a move against the baseline, a long game, and two hundred tables at once."""

import asyncio
import gc
import random
import re
import resource
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from companion.games.codec import dump, parse_move
from companion.games.interface import Player
from companion.games.kuku21 import KUKU21
from companion.games.kuku21.moves import TableOptions
from tests.benchmark.listeners import Phones
from tests.support.device import Device
from tests.support.server import Server, free_port, wait_for_port

NAMES = ["あき", "Ben", "ちえ", "Dai", "えみ", "Fumi", "ごう", "Hana"]
SAMPLES = 600
TABLES, SECONDS_BETWEEN_MOVES, MOVES_EACH = 200, 2, 15


def taps(seed):
    """An endless game of eight, logged turn by turn: each tap's moves."""
    picker, players = random.Random(seed), tuple(Player(f"p{n}") for n in range(1, 9))
    state = KUKU21.start(players, players[0], TableOptions(chips=999))
    while True:
        by = state.waiting_for
        if state.phase == "between_sets":
            moves = [{"do": "start_set"}]
        elif state.phase == "showdown":
            moves = [{"do": "outs", "who": [picker.choice(state.in_round)]}]
        elif picker.random() < 0.4:
            moves = [{"do": "stay", "by": by}]
        else:
            asked = state.round.after(by)
            moves = [{"do": "ask", "by": by}, {"do": "accept" if asked else "draw", "by": asked or by}]
        for move in moves:
            state, _ = KUKU21.play(state, parse_move(KUKU21, move))
        yield dump(moves)


async def table_of_eight(server):
    host = Device(server.url).start_game(NAMES, chips="999")
    host.post("logging", by="turns")
    code = host.code()
    devices = [host, *(Device(server.url).sit(code, name) for name in NAMES[1:])]
    credentials = [("; ".join(f"{k}={v}" for k, v in d.http.cookies.items()), d.token) for d in devices]
    for device in devices:
        device.http.close()
    return await Phones(server.port, host.base, credentials).connect()


@contextmanager
def baseline_server(folder):
    port = free_port()
    process = subprocess.Popen([sys.executable, "-m", "tests.benchmark.baseline", str(port), folder / "baseline.db"])
    try:
        wait_for_port(port, process)
        yield port
    finally:
        process.kill()
        process.wait()


def ms(seconds):
    return round(seconds * 1000, 2)


async def against_baseline(server, folder):
    """The two take turns, so that both meet the same noise."""
    with baseline_server(folder) as port:
        ours, bare = await table_of_eight(server), await Phones(port, "", [("a=b", "")] * 8).connect()
        game, times = taps(0), {ours: [], bare: []}
        for _ in range(SAMPLES + 50):
            moves = next(game)
            for phones in times:
                times[phones].append(await phones.post(moves))
        for phones in times:
            phones.close()
    move, baseline = (median(samples[50:]) for samples in times.values())
    return {
        "move, median (ms)": ms(move),
        "baseline, median (ms)": ms(baseline),
        "move / baseline": round(move / baseline, 2),
    }


async def long_game(server):
    """The same taps are made and undone, in turn, at a table on move 50 and at one on move 5,000."""
    tables = {}
    for length in (50, 5000):
        phones, game, made = await table_of_eight(server), taps(1), 0
        for moves in game:
            if made >= length and moves[-1]["do"] == "accept":
                break
            await phones.post(moves)
            made += len(moves)
        tables[phones] = (moves, [], [])
    for _ in range(SAMPLES // 2):
        for phones, (moves, move_times, undo_times) in tables.items():
            move_times.append(await phones.post(moves))
            undo_times.append(await phones.post())
    for phones in tables:
        phones.close()
    (_, early_move, early_undo), (_, late_move, late_undo) = tables.values()
    return {
        "move 5,000 / move 50": round(median(late_move) / median(early_move), 2),
        "undo at 5,000 / undo at 50": round(median(late_undo) / median(early_undo), 2),
    }


async def full_hall(server):
    tables = [await table_of_eight(server) for _ in range(TABLES)]
    gc.freeze()  # Or this process's own collections would be counted against the server.
    began, times = time.perf_counter(), []

    async def play(seed, phones):
        game, offset = taps(seed), random.Random(seed).uniform(0, SECONDS_BETWEEN_MOVES)
        for turn in range(MOVES_EACH):
            await asyncio.sleep(began + offset + turn * SECONDS_BETWEEN_MOVES - time.perf_counter())
            times.append(await phones.post(next(game)))

    await asyncio.gather(*(play(*each) for each in enumerate(tables)), return_exceptions=True)
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    interrupted = time.perf_counter()
    server.process.send_signal(signal.SIGINT)
    server.process.wait()
    exit_time = time.perf_counter() - interrupted
    for phones in tables:
        phones.close()
    return {
        "200 tables: moves that did not reach all 8 phones": TABLES * MOVES_EACH - len(times),
        "200 tables: median (ms)": ms(median(times)),
        "200 tables: p99 (ms)": ms(quantiles(times, n=100)[98]),
        "200 tables: peak memory (MB)": round(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6),
        "200 tables: Ctrl-C to exit (s)": round(exit_time, 2),
    }


def measure():
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    figures = {}
    for part in ("baseline", "long", "tables"):
        with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as server:
            if part == "baseline":
                figures |= asyncio.run(against_baseline(server, Path(scratch)))
            else:
                figures |= asyncio.run(long_game(server) if part == "long" else full_hall(server))
    return figures
