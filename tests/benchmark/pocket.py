"""The pocket edition's size and speed in Chromium. `python -m tests.benchmark.pocket quiet` adds five quiet minutes."""

import gzip
import json
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from platformdirs import user_cache_path
from playwright.sync_api import sync_playwright

from companion.editions.pocket.building.fetching import fetch_package
from tests.support.phone import BROWSER_FLAGS, find_browser
from tests.support.pocket import FileHost, PocketPhone
from tests.support.server import free_port, wait_for_port

REOPENINGS, MOVES, QUIET_SECONDS = 7, 40, 310
NAMES = ["Aki", "Ben", "Chie", "Dai", "Emi", "Fumi"]
STOCK = """<script type="module">import { loadPyodide } from "./package/pyodide.mjs";
await loadPyodide(); window.started = performance.now();</script>"""
# The start page and the table are two documents, so each notes its time against the first's beginning.
WATCH = """sessionStorage.began ??= performance.timeOrigin;
const since = (time) => performance.timeOrigin + time - sessionStorage.began;
new PerformanceObserver((list) => { sessionStorage.painted ??= since(list.getEntries().at(-1).startTime); })
  .observe({ type: "paint", buffered: true });
addEventListener("load", () => document.getElementById("view") && requestAnimationFrame(() => setTimeout(() => {
  window.live = since(performance.now());
})));"""
# From the tap to the frame after the one that shows the new view.
MOVE = """(button) => new Promise((resolve) => {
  const view = () => document.getElementById("view").dataset.version, before = view(), began = performance.now();
  const changes = new MutationObserver(() => {
    if (view() === before) return;
    changes.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
  });
  changes.observe(document.body, { subtree: true, attributes: true, childList: true });
  button.click();
})"""


def timed_tap(page, selector):
    page.wait_for_timeout(600)
    return page.locator(f"{selector}:not([aria-disabled])").evaluate(MOVE)


def moves(phone):
    """A round, taken back, over and over."""
    times = []
    for _ in range(MOVES // 2):
        phone.tap("#p2")
        times += [timed_tap(phone.page, "#outs"), timed_tap(phone.page, "#undo")]
    return times


def reopenings(phone, folder):
    """Each in a browser just started, by turns. Stock Pyodide's files come over loopback, or from the HTTP cache."""
    with tarfile.open(fetch_package("pyodide", user_cache_path("kumakuku", appauthor=False))) as package:
        package.extractall(folder, filter="data")
    (folder / "index.html").write_text(STOCK)
    stock, runs = FileHost(folder).start(), []
    for _ in range(REOPENINGS):
        phone.close()
        phone.switch_on().page.wait_for_timeout(1000)
        phone.page.goto(f"{stock.url}/")
        stock_ms = phone.page.wait_for_function("window.started", polling=200).json_value()
        phone.close()
        phone.switch_on().page.wait_for_timeout(1000)
        phone.page.add_init_script(WATCH)
        phone.open(phone.table)
        live_ms = phone.page.wait_for_function("window.live", polling=200).json_value()
        runs.append((stock_ms, live_ms, float(phone.page.evaluate("sessionStorage.painted"))))
    stock.stop()
    return list(zip(*runs, strict=True))


def after_quiet(chromium, profile, table):
    """With no debugger attached meanwhile, since that alone would keep the worker running."""
    port = free_port()
    flags = [*BROWSER_FLAGS, "--headless", "--no-sandbox", "--disable-background-networking"]
    command = [find_browser(), *flags, f"--remote-debugging-port={port}", f"--user-data-dir={profile}", "about:blank"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            wait_for_port(port, process)
            with closing(chromium.connect_over_cdp(f"http://127.0.0.1:{port}")) as browser:
                page = browser.contexts[0].pages[0]
                page.goto(table, wait_until="commit")
                page.locator("#p2").click()
                born = browser.contexts[0].service_workers[0].evaluate("performance.timeOrigin")
            time.sleep(QUIET_SECONDS)
            with closing(chromium.connect_over_cdp(f"http://127.0.0.1:{port}")) as browser:
                ms = timed_tap(browser.contexts[0].pages[0], "#outs")
                restarted = browser.contexts[0].service_workers[0].evaluate("performance.timeOrigin") != born
                browser.new_browser_cdp_session().send("Browser.close")
        finally:
            process.terminate()
    return {"move (ms)": round(ms), "restarted": restarted}


def measure(quiet=False):
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site, profile = Path(scratch, "site"), Path(scratch, "profile")
        subprocess.run([sys.executable, "-m", "companion", "pocket", site], check=True, stdout=subprocess.DEVNULL)
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.rglob("*") if path.is_file())
        host = FileHost(site).start()
        with closing(PocketPhone(playwright.chromium, profile, host.url)) as phone:
            phone.open()
            host.stop()
            times = moves(phone.start_set(NAMES))
            stock, live, painted = reopenings(phone, Path(scratch, "stock"))
        figures = {
            "whole site, gzipped (MB)": round(size / 1e6, 1),
            "stock Pyodide starting, median (s)": round(median(stock) / 1000, 2),
            "reopening offline to a live table, median (s)": round(median(live) / 1000, 2),
            "reopening against stock": round(median(live) / median(stock), 2),
            "own picture shown, median and slowest (s)": [round(f(painted) / 1000, 2) for f in (median, max)],
            "a move stored and painted, median and slowest (ms)": [round(f(times)) for f in (median, max)],
        }
        if quiet:
            figures["after five quiet minutes"] = after_quiet(playwright.chromium, profile, phone.table)
    return figures


if __name__ == "__main__":
    print(json.dumps(measure(quiet=sys.argv[1:] == ["quiet"]), indent=1))
