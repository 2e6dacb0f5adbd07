"""Both games in WebKit, the engine of every iPhone, through WebKitGTK's WebDriver."""

import os
import shutil
import signal
import subprocess
import time

import httpx
import pytest

from tests.conftest import unavailable
from tests.support.server import free_port

FIND = """const [selector, text] = arguments;
if (document.readyState !== "complete") return null;
return [...document.querySelectorAll(selector)].find((e) => e.getClientRects().length && e.textContent.includes(text)
  && !e.hasAttribute("aria-disabled") && !document.body.matches("[data-sending], [data-loading]")) || null"""


def until(find, what):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        try:
            if found := find():
                return found
        except httpx.HTTPError:
            pass  # Not started yet, or between two pages.
        time.sleep(0.1)
    raise AssertionError(f"never found {what}")


class WebKit:
    def __init__(self, port):
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
        until(lambda: self.http.get("/status"), "the driver")
        self.session = ""
        self.session = "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path, **body):
        return self.http.post(f"/session{self.session}{path}", json=body).raise_for_status().json()["value"]

    def find(self, selector, text=""):
        element = until(lambda: self.call("/execute/sync", script=FIND, args=[selector, text]), f"{selector} {text}")
        return next(iter(element.values()))

    def tap(self, selector, text=""):
        self.call(f"/element/{self.find(selector, text)}/click")


@pytest.fixture(scope="module")
def webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        unavailable("This test needs Debian's webkit2gtk-driver and xvfb.")
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", f"--port={(port := free_port())}"]
    env = os.environ | {"LC_ALL": "C.UTF-8", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "no_proxy": "127.0.0.1"}
    with subprocess.Popen(command, env=env, start_new_session=True, stderr=subprocess.DEVNULL) as driver:
        try:
            browser = WebKit(port)
            browser.call("/window/rect", width=390, height=720)
            yield browser
            browser.http.delete(f"/session{browser.session}")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_kuku21_from_joining_to_the_winner(webkit, server, device):
    host = device().make_table(name="Aki")
    webkit.call("/url", url=f"{server.url}/j/{host.code()}")
    webkit.call(f"/element/{webkit.find('[name=name]')}/value", text="Ben")
    for control in (".primary", "#start", "#start-set", "#ceremony"):
        webkit.tap(control)
    webkit.tap("#sheet button", "Ben")
    webkit.tap("#p1")
    webkit.tap("#outs")
    webkit.find("#news", "Aki is out")
    host.play({"do": "outs", "who": ["p2"]})
    webkit.find("#title", "Round 3")
    for control in ("#logging", "#swap", "#stay", "#p1", "#outs", "#effect"):
        webkit.tap(control)
    webkit.tap("#sheet button", "Human")
    webkit.find("#news", "Ben survives")
    host.play({"do": "end"})
    webkit.find("#news", "Ben wins with 21 chips")


def test_shy_bear_from_the_first_question_to_the_winner(webkit, server, device):
    host = device().start_game(["Aki", "Ben"], "shy_bear")
    webkit.call("/url", url=f"{server.url}/j/{host.code()}")
    webkit.tap("[name=person]", "Ben")
    for control in ("#ask-p2", "#sheet label", "#sheet [value=hit]"):
        webkit.tap(control)
    webkit.find("#news", "Salmon")
    for control in ("#guess", "#sheet label", "#sheet [value=right]"):
        webkit.tap(control)
    webkit.find("#news", "Ben wins")


def test_back_from_another_page_finds_the_sheet_and_the_tick(webkit, server, device):
    host = device().start_game(["Aki", "Ben", "Chie"])
    host.play({"do": "start_set"})
    webkit.call("/url", url=f"{server.url}/j/{host.code()}")
    webkit.tap("[name=person]", "Ben")
    for control in ("#p3", "#open-help", "#sheet .tools a:not([hx-get])"):
        webkit.tap(control)
    webkit.find("main.page")
    host.post("people/p1", name="Akira")
    webkit.call("/execute/sync", script="history.back()", args=[])
    webkit.find("#p1", "Akira")
    webkit.find("#sheet [name=q]")
    webkit.find("#pick-p3:checked")


def test_a_sheet_of_choices_is_no_taller_than_its_content(webkit, server, device):
    host = device().start_game(["Aki", "Ben"])
    webkit.call("/url", url=f"{server.url}/j/{host.code()}")
    webkit.tap("[name=person]", "Ben")
    for control in ("#open-menu", "#menu-table", "#menu-options"):
        webkit.tap(control)
    webkit.find("#sheet legend")
    below = """const bottom = (selector) => document.querySelector(selector).getBoundingClientRect().bottom;
    return bottom("#sheet") - bottom("#sheet .primary")"""
    assert webkit.call("/execute/sync", script=below, args=[]) < 20
