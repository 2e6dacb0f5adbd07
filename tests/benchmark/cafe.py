"""A café's server after a year: starting, pages, moves beside heavy work, and a thousand live tables."""

import asyncio
import gc
import hashlib
import json
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from msgspec.structs import replace

from companion.editions.server.cookies import DEVICE_COOKIE
from companion.play.codes import new_code
from companion.play.command import Actor, Change
from companion.play.submit import commit
from companion.storage import migrations
from companion.storage.store import Store
from tests.benchmark.listeners import Phones
from tests.benchmark.server import NAMES, ms, taps
from tests.support import cafe
from tests.support.device import Device
from tests.support.in_process import InProcess
from tests.support.league_tour import regulars
from tests.support.server import Server

GAMES, PEOPLE = 20_000, 5000
GROUP = f"/g/{cafe.GROUP.id}"
PLAYING, QUIET_SECONDS, LOADED_SECONDS = 20, 30, 45  # Tables, each with a move a second.
LIVE_TABLES, SECONDS_BETWEEN_MOVES, MOVES_EACH = 1000, 10, 4


def copy_of_cafe(folder, games, people):
    """It is built once for each schema, and kept in the temporary folder."""
    recipe = hashlib.sha256(b"".join(Path(module.__file__).read_bytes() for module in (migrations, cafe))).hexdigest()
    kept = Path(tempfile.gettempdir(), "kumakuku-cafe", f"{games}-{recipe[:12]}")
    if not kept.exists():
        for stale in kept.parent.glob(f"{games}-*"):
            shutil.rmtree(stale)
        (building := kept.with_suffix(".part")).mkdir(parents=True)
        with closing(Store(building)) as store:
            cafe.fill(store, games, people)
        building.rename(kept)
    shutil.copytree(kept, folder / "data")
    return Server(folder, "--trust-proxy", "127.0.0.1")


def starting(year, empty):
    times = {year: [], empty: []}
    for _ in range(5):
        for server, spent in times.items():
            began = time.perf_counter()
            server.start()
            spent.append(time.perf_counter() - began)
            server.kill()
    large, small = map(median, times.values())
    return {"start (s)": round(large, 2), "start / empty": round(large / small, 2)}


def owner_of(server):
    """Once the day's backup is done, so that the server is quiet."""
    owner = Device(server.url)
    owner.become({DEVICE_COOKIE: cafe.cookie_of(0)}, None)
    owner.get(server.owner_path)
    deadline = time.monotonic() + 300
    while not any(server.data.glob("backups/*.db")):
        assert time.monotonic() < deadline, server.printed
        time.sleep(0.2)
    return owner


def pages(year, tenth):
    """The two servers take turns. A league is ranked anew after each change, so that view is timed too."""
    owners, figures = [owner_of(year), owner_of(tenth)], {}
    league = f"{GROUP}/?at={cafe.LAST_DAY:.0f}&period="
    paths = {"home": "/", "history": "/history", "People": f"{GROUP}/people"}
    paths |= {f"league, {period}": league + period for period in ("night", "year", "all")}
    for name, path in (paths | {"league, first after a change": league + "year"}).items():
        times = {owner: [] for owner in owners}
        for turn in range(30 if name in paths else 5):
            for owner, spent in times.items():
                if name not in paths:
                    owner.submit(f"{GROUP}/people/{[*regulars(owner, GROUP).values()][1]}/edit", name=f"Name {turn}")
                began = time.perf_counter()
                assert owner.http.get(path).status_code == 200
                spent.append(time.perf_counter() - began)
        large, small = map(median, times.values())
        figures[name] = {"ms": ms(large), "against a tenth": round(large / small, 2)}
    return figures


def add_live_tables(server, count):
    """Copies of one that has just begun a game of eight, each with regulars of the café and four phones."""
    with tempfile.TemporaryDirectory() as scratch, closing(InProcess(Path(scratch))) as app:
        Device(app.url, transport=app.transport).start_game(NAMES, chips="999").post("logging", by="turns")
        (model,) = app.store.tables()
    lot, tables = random.Random(2), {}
    with closing(Store(server.data)) as store, store.transaction():
        for number in range(count):
            people = lot.sample(range(2, PEOPLE), len(NAMES))
            info = cafe.seated(replace(model, id=f"live{number}", code=new_code(store)), people)
            commit(store, None, Change(info), [], Actor(""))
            phones = [(f"{DEVICE_COOKIE}={cafe.cookie_of(each)}", cafe.hashed("token", each)) for each in people[:4]]
            tables[number] = Phones(server.port, f"/t/{info.id}", phones), taps(number)
    return list(tables.values())


async def play(tables, seconds_between, moves_each):
    """How long each move took to reach all four phones, from when it was due, and how many never did."""
    began, times = time.perf_counter(), []

    async def at_table(seed, phones, game):
        offset = random.Random(seed).uniform(0, seconds_between)
        for turn in range(moves_each):
            late = max(time.perf_counter() - (due := began + offset + turn * seconds_between), 0)
            await asyncio.sleep(due - time.perf_counter())
            times.append(late + await phones.post(next(game)))

    await asyncio.gather(*(at_table(seed, *table) for seed, table in enumerate(tables)), return_exceptions=True)
    lost = len(tables) * moves_each - len(times)
    return {"median (ms)": ms(median(times)), "p99 (ms)": ms(quantiles(times, n=100)[98]), "moves lost": lost}


async def connect(tables):
    for phones, _ in tables:
        await phones.connect()
    gc.freeze()  # Or this process's own collections would be counted against the server.


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return round(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6)


async def beside_heavy_work(server, tables):
    await connect(tables)
    await play(tables, 0.1, 5)
    quiet = await play(tables, 1, QUIET_SECONDS)
    command = [sys.executable, "-m", "tests.benchmark.heavy_work", str(server.port), str(LOADED_SECONDS)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as work:
        work.stdout.readline()
        loaded = await play(tables, 1, LOADED_SECONDS)
        answers = json.loads(work.stdout.read())
    for phones, _ in tables:
        phones.close()
    loaded["p99 / quiet"] = round(loaded["p99 (ms)"] / quiet["p99 (ms)"], 2)
    loaded["peak memory (MB)"] = peak_megabytes(server)
    return {"quiet": quiet, "heavy work": loaded | {"answers": answers}}


async def full_house(server, tables):
    await connect(tables)
    figures = await play(tables, SECONDS_BETWEEN_MOVES, MOVES_EACH)
    for phones, _ in tables:
        phones.close()
    return {"1,000 tables": figures | {"peak memory (MB)": peak_megabytes(server)}}


def measure():
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory() as scratch:
        year = copy_of_cafe(Path(scratch, "year"), GAMES, PEOPLE)
        tenth = copy_of_cafe(Path(scratch, "tenth"), GAMES // 10, PEOPLE // 10)
        figures = {"database (MB)": round((year.data / "kumakuku.db").stat().st_size / 1e6)}
        figures |= starting(year, Server(Path(scratch)))
        with year, tenth:
            figures |= pages(year, tenth)
        tables = add_live_tables(year, PLAYING + LIVE_TABLES)
        with year:
            figures |= asyncio.run(beside_heavy_work(year, tables[:PLAYING]))
        with year:
            figures |= asyncio.run(full_house(year, tables[PLAYING:]))
    return figures
