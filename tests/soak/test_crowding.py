"""Twelve phones posting at the same moment."""

import json
import random
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from threading import Barrier

from companion.editions.server.asgi import WORKER_THREADS
from tests.support.effort import THOROUGH
from tests.support.wire import Wire

PHONES, TIMES = 12, 1000 if THOROUGH else 50


def test_every_post_is_applied_exactly_once_or_visibly_refused(own_server, device):
    server, device = own_server, partial(device, at=own_server)
    host = device().start_game([f"n{n}" for n in range(PHONES)], chips="999")
    phones = [
        Wire(server.port, each) for each in (host, *(device().sit(host.code(), f"n{n}") for n in range(1, PHONES)))
    ]
    together = Barrier(PHONES)

    def play(seat):
        picker, results = random.Random(seat), []
        for version in range(TIMES):
            # Few enough payers that some phones post the very same move.
            move = {"do": "adjust", "from": f"p{picker.randint(1, 6)}", "to": None, "chips": 1}
            together.wait(60)
            # `again` says beforehand that a payment like the last is meant, so that nobody is asked.
            status, text = phones[seat].post(f"1.{version}", f"{seat}-{version}", moves=json.dumps([move]), again=1)
            results.append((move, status == 200, status == 409 and b"was not logged" in text))
        return results

    with ThreadPoolExecutor(PHONES) as pool:
        results = list(pool.map(play, range(PHONES)))

    with closing(sqlite3.connect(server.data / "kumakuku.db")) as db:
        logged = [json.loads(moves)[0] for (moves,) in db.execute("SELECT moves FROM entries ORDER BY version")]
    assert len(logged) == TIMES
    for of_one_phone in results:
        for applied, (move, accepted, refused) in zip(logged, of_one_phone, strict=True):
            assert (accepted, refused) == (move == applied, move != applied)
    assert sum(host.chips().values()) == 999 * PHONES - TIMES


def test_phones_that_fall_silent_in_mid_post_hold_nobody_up(server, device):
    with ExitStack() as stack:
        host = device().make_table()
        cookie = Wire(server.port, host).headers["Cookie"]
        head = f"POST {host.base}/log HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\nContent-Length: 99\r\n"
        for _ in range(2 * WORKER_THREADS):
            silent = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            silent.sendall(f"{head}Content-Type: application/x-www-form-urlencoded\r\n\r\ntoken=".encode())
        assert host.post("people", name="Aki").status_code == 200
