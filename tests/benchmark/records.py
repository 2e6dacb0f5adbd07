"""How replaying, importing and amending grow with a game. Run: python -m tests.benchmark records"""

import json
import tempfile
import time
import tracemalloc
from contextlib import closing, suppress
from pathlib import Path

from companion.commands.replay import verdict
from companion.games.interface import Malformed
from companion.play.all_tables import AllTables
from companion.play.command import Actor
from companion.play.new_tables import Import, make_table
from companion.records.record import Record
from companion.storage.store import Store
from tests.support.device import Device
from tests.support.server import Server

PLAYERS = [f"Player {number}" for number in range(12)]


def long_game(length):
    """Twelve players take turns to win a set, so that nobody runs out of chips."""
    moves = []
    while len(moves) < length:
        winner = PLAYERS[len(moves) // 6 % 12]
        moves += [{"do": "start_set"}, {"do": "ceremony", "by": winner}, *[{"do": "outs", "who": [winner]}] * 3]
        moves.append({"do": "outs", "who": [player for player in PLAYERS if player != winner]})
    record = {"format": 1, "game": "kuku21", "players": PLAYERS, "options": {"chips": 999}, "moves": moves[:length]}
    return json.dumps(record).encode()


def timed(work, *arguments, clock=time.process_time):
    """Processor time unless told otherwise, so that a busy machine shows the same growth."""
    began = clock()
    result = work(*arguments)
    return (clock() - began) * 1000, result


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def imported(tables, data):
    return make_table(tables.store, Actor("host"), Import(Record(data)))


def growth(folder, length):
    (path := folder / "game.json").write_bytes(data := long_game(length))
    replay_ms, result = timed(verdict, path, "en")
    assert result["ok"], result
    with closing(Store(folder)) as store:
        tables = AllTables(store)
        import_ms, info = timed(lambda: imported(tables, data))
        return {
            f"{length}_moves_replay_ms": replay_ms,
            f"{length}_moves_replay_peak_mb": peak_megabytes(lambda: verdict(path, "en")),
            f"{length}_moves_import_ms": import_ms,
            f"{length}_moves_import_peak_mb": peak_megabytes(lambda: imported(tables, data)),
            f"{length}_moves_first_open_ms": timed(lambda: tables.table(info.id).log)[0],
        }


def pages(folder, length):
    with Server(folder) as server:
        host = Device(server.url)
        answer = host.submit("/import", files={"record": ("game.json", long_game(length))})
        host.base = answer.headers["Location"].removesuffix("/seat")
        paths = {"ledger": "ledger?set=2", "amend_first_round": "amend/1/1?preview=1&out=p2"}
        host.get("games/1/ledger")
        figures = {}
        for name, path in paths.items():
            figures[f"{length}_moves_{name}_ms"], page = timed(host.get, f"games/1/{path}", clock=time.perf_counter)
            assert page.status_code == 200
    return figures


def refusal_ms(data):
    began = time.process_time()
    with suppress(Malformed):
        Record(data)
        raise AssertionError("accepted")
    return (time.process_time() - began) * 1000


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        figures = growth(folder, 5000) | growth(folder, 20_000) | pages(folder, 20_000)
    figures["refuse_10_mb_of_nesting_ms"] = refusal_ms(b"[" * 10_000_000)
    figures["refuse_100000_moves_ms"] = refusal_ms(long_game(100_000))
    return {name: round(value, 1) for name, value in figures.items()}
