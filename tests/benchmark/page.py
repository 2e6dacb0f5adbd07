"""What a phone is sent, and how soon it recovers from a lost network, in a real browser."""

import tempfile
import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.games.codec import dump
from tests.kuku21.real_table import RealTable as RealKuku21
from tests.shy_bear.real_table import RealTable as RealShyBear
from tests.support.device import Device
from tests.support.names import LONG_NAMES
from tests.support.phone import BROWSER_FLAGS, Phone, find_browser
from tests.support.relay import Relay
from tests.support.server import NAME, Server

OUTAGES = 10
STATIC_FETCHES = """() => performance.getEntriesByType("resource")
  .filter(({ name, transferSize }) => name.includes("/static/") && transferSize).length"""
SHOWS_VERSION = "(version) => document.getElementById('view').dataset.version === version"


def kuku21_games(server):
    """Twelve long names, and the coach at half of the tables."""
    tables = (table for seed in range(200) if len((table := RealKuku21(seed)).players) == 12)
    for number, table in enumerate(list(tables)[:4]):
        host = Device(server.url, "ja").start_game(LONG_NAMES, first=table.first, **dump(table.options))
        host.post("logging", by="turns")
        if number % 2:
            host.post("coach", on="1")
        yield host, [dump(move) for _, move, _, _ in table.play().history]


def shy_bear_games(server):
    for seed in range(6):
        ids, options = ["p1", "p2", "p3", "p4"][: 2 + seed % 3], {"edition": "liberation"}
        host = Device(server.url, "ja").start_game(LONG_NAMES[: len(ids)], "shy_bear", **options)
        yield host, list(RealShyBear(seed, ids, options).play())


def largest_updates(games):
    sizes = {"table": [], "board": []}
    for host, moves in games:
        with host.stream() as table, host.stream(view="board") as board:
            next(table), next(board)
            for move in moves:
                assert host.log(move).status_code == 200
                sizes["table"].append(len(f"data: {next(table)}\n\n".encode()))
                sizes["board"].append(len(f"data: {next(board)}\n\n".encode()))
    return {view: round(max(found) / 1000, 1) for view, found in sizes.items()}


def page_load(browser, server, host):
    """Bytes on the wire with an empty cache, headers included. The stream is counted under updates."""
    phone, fetched = Phone(browser, server.public_url, "ja"), []
    wire = phone.context.new_cdp_session(phone.page)
    wire.send("Network.enable")
    wire.on("Network.loadingFinished", lambda event: fetched.append(event["encodedDataLength"]))
    phone.become(host).page.wait_for_timeout(1000)
    cold = round(sum(fetched) / 1000, 1)
    phone.page.goto("about:blank")
    phone.open(f"{host.base}/").page.wait_for_timeout(1000)
    again = phone.page.evaluate(STATIC_FETCHES)
    phone.context.close()
    return {"cold (KB)": cold, "static files fetched on a second visit": again}


def catching_up(browser, server, host):
    """The slowest return from silences of many lengths, some too short for the page to have noticed."""
    times = []
    with closing(Relay(server.port)) as relay:
        phone = Phone(browser, f"http://{NAME}:{relay.port}").become(host)
        for outage in range(OUTAGES):
            phone.page.wait_for_timeout(500 + 130 * outage)
            relay.silent = True
            host.play({"do": "adjust", "from": "p1", "to": None, "chips": 1})
            phone.page.wait_for_timeout(10 + 530 * outage)
            relay.silent, reachable = False, time.perf_counter()
            phone.page.wait_for_function(SHOWS_VERSION, arg=host.version, polling=10)
            times.append(time.perf_counter() - reachable)
        phone.context.close()
    return round(max(times), 2)


def measure():
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=BROWSER_FLAGS)
        kuku21 = Device(server.url).start_game(LONG_NAMES)
        kuku21.play({"do": "start_set"})
        shy_bear = Device(server.url).start_game(LONG_NAMES[:4], "shy_bear")
        return {
            "table page, Kuku21": page_load(browser, server, kuku21),
            "table page, Shy Bear": page_load(browser, server, shy_bear),
            "largest update, Kuku21 (KB)": largest_updates(kuku21_games(server)),
            "largest update, Shy Bear (KB)": largest_updates(shy_bear_games(server)),
            "slowest catching up (s)": catching_up(browser, server, kuku21),
        }
