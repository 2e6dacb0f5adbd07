"""What goes on beside the moves in cafe.py, in a process of its own. It prints how many got each answer."""

import json
import re
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

from companion.editions.server.cookies import DEVICE_COOKIE
from tests.benchmark.records import PLAYERS, long_game
from tests.support import cafe
from tests.support.device import Device
from tests.support.league_tour import upload

GROUP = f"/g/{cafe.GROUP.id}"
DOWNLOADS, IMPORTS, FLOODERS = 6, 8, 10
FLOOD_PAUSE, JOB_PAUSE = 0.1, 1  # Seconds between one sender's requests.


def large_record():
    """The most moves that a game can have, with long names, in about 9 MB."""
    record = long_game(50_000)
    for player in reversed(PLAYERS):
        record = record.replace(f'"{player}"'.encode(), f'"{player} with a very long name indeed"'.encode())
    return record.ljust(9_000_000)


def phone(url, address, person=None):
    made = Device(url)
    made.http.headers["X-Forwarded-For"] = address  # Only a label: everything goes over loopback.
    made.http.timeout = 300
    made.become({} if person is None else {DEVICE_COOKIE: cafe.cookie_of(person)}, None)
    return made


def back_up(owner, _turn):
    assert owner.submit("/owner").status_code in (303, 429)
    link = re.search(r"/owner/backups/[\w.-]+", owner.get("/owner").text)[0]
    with owner.http.stream("GET", link) as answer:
        for _ in answer.iter_raw():
            pass
    return answer


def flood(stranger, turn):
    if turn % 3 == 0:
        return stranger.submit("/tables", game="kuku21")
    return stranger.get("/j/XXXXXX" if turn % 3 == 1 else "/")


def main(port, seconds):
    url, record, answers = f"http://127.0.0.1:{port}", large_record(), defaultdict(Counter)

    def export(keeper, _turn):
        return keeper.get(f"{GROUP}/results.csv")

    def bring_in(sender, _turn):
        return upload(sender, record)

    senders = [(back_up, phone(url, "192.0.2.1", 0), seconds)]
    senders += [(export, phone(url, "192.0.2.2", 0), JOB_PAUSE) for _ in range(DOWNLOADS)]
    senders += [(bring_in, phone(url, "192.0.2.3", 0), JOB_PAUSE) for _ in range(IMPORTS)]
    senders += [(flood, phone(url, "192.0.2.4"), FLOOD_PAUSE) for _ in range(FLOODERS)]
    print(flush=True)
    end = time.monotonic() + seconds

    def keep_sending(order, send, sender, pause):
        time.sleep(order % 6 / 10)  # So that the kinds of job are mixed in the queue.
        for turn in range(int(seconds / pause)):
            answers[send.__name__][send(sender, turn).status_code] += 1
            if time.monotonic() + pause > end:
                break
            time.sleep(pause)

    with ThreadPoolExecutor(len(senders)) as threads:
        for sending in [threads.submit(keep_sending, order, *sender) for order, sender in enumerate(senders)]:
            sending.result()
    print(json.dumps(answers))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
