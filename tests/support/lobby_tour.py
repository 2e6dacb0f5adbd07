"""A walk through the lobby as it fills, and the questions that are asked before something is lost."""

import time

from .disputes import disputed_table
from .names import LONG_NAMES
from .touring import steps


def tour(phone, host):
    """Yields each screen's name while it is showing, and whether it is a page that may scroll."""
    _, sheet, _, _ = steps(phone, host)

    host.make_table("shy_bear", "みほ").post("people", name="ケン、たけし")
    phone.open(f"{host.base}/")
    yield "code", True
    phone.open(f"/j/{host.code()}").page.fill("[name=name]", "ケン")
    phone.tap("main .primary").page.locator("#that-is-me").wait_for()
    yield "is-that-you", True
    phone.tap("#that-is-me").page.locator("#lobby").wait_for()
    yield "few", False
    host.post("people", name="\n".join([*LONG_NAMES, *(f"Guest {n}" for n in range(25))]))
    phone.page.locator("#others").wait_for()
    yield "crowd", False
    yield from sheet("who-plays", "#settings", "#players")

    phone.become(host.make_table())
    yield "empty", False
    phone.tap(".headcount [value='12']")
    yield from sheet("animals", "#add")
    host.post("finish", at=int(time.time()) + 60)
    phone.taps_for("#start", "#start-set")
    phone.page.locator("#short-of-time").wait_for()
    yield "short-of-time", False
    phone.open(f"{host.base}/seat").page.fill("[name=name]", "ケン")
    phone.tap("main .card button").page.locator("#just-arrived").wait_for()
    yield "which-animal", True

    phone.become(disputed_table(host, notes=True)).page.locator("#dispute[open]").wait_for()
    yield "dispute", False
    phone.tap(".go-back").page.locator("#notice[open]").wait_for()
    yield "go-back", False
    phone.tap("#notice [name=back_to]")
    yield from sheet("unstart", "#undo")
