"""From a tap to the frame that shows its result, with twelve players and the browser's processor slowed."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.device import Device
from tests.support.names import LONG_NAMES
from tests.support.phone import BROWSER_FLAGS, Phone, find_browser
from tests.support.server import Server

SLOWED = 4
TAPS = 24
BETWEEN_TAPS = 800  # In ms: past the guard against double taps.
# A task queued from an animation frame runs once that frame has been painted.
STOPWATCH = """() => {
  window.paints = [];
  let tapped = null;
  const stop = () => {
    const from = tapped;
    tapped = null;
    if (from) requestAnimationFrame(() => setTimeout(() => paints.push(performance.now() - from)));
  };
  addEventListener("pointerup", (event) => (tapped = event.timeStamp), true);
  addEventListener("change", stop);
  addEventListener("live:after", stop);
}"""


def slowed_phone(browser, server, logged_by):
    host = Device(server.url).start_game(LONG_NAMES, chips=99)
    host.post("logging", by=logged_by)
    host.play({"do": "start_set"})
    phone = Phone(browser, server.public_url, "ja").become(host)
    phone.page.emulate_media(reduced_motion="no-preference")
    phone.context.new_cdp_session(phone.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    phone.page.evaluate(STOPWATCH)
    return phone


def timed(phone, selector):
    """The screen is touched directly, since Playwright's own checks would run on the slowed page meanwhile."""
    box = phone.page.locator(selector).bounding_box()
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.page.wait_for_timeout(BETWEEN_TAPS)
    phone.page.wait_for_function("() => paints.length")
    return phone.page.evaluate("paints.pop()")


def figures(times):
    return {"median": round(statistics.median(times)), "slowest": round(max(times))}


def measure():
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=BROWSER_FLAGS)
        phone, picks, rounds = slowed_phone(browser, server, "results"), [], []
        for _ in range(TAPS):
            if phone.page.locator("#start-set").count():
                timed(phone, "#start-set")
            picks.append(timed(phone, ".seat:has(input) >> nth=0"))
            rounds.append(timed(phone, "#outs"))
        phone.context.close()
        phone, swaps = slowed_phone(browser, server, "turns"), []
        while len(swaps) < TAPS:
            if not phone.page.locator("#swap").count():
                timed(phone, "#p1"), timed(phone, "#outs")
            swaps.append(timed(phone, "#swap"))
        return {
            "picking a seat (ms)": figures(picks),
            "logging a round (ms)": figures(rounds),
            "logging a swap (ms)": figures(swaps),
            "a round, in picks": round(statistics.median(rounds) / statistics.median(picks), 2),
        }
