"""`python -m tests.pictures`: retake the README's screenshots."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.device import Device
from tests.support.phone import BROWSER_FLAGS, USUAL, Phone, find_browser
from tests.support.server import Server

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
NAMES = ["あき", "Ben", "ちえ", "Dai", "えみ", "Fumi", "ごう", "Hana"]


def save(phone, name):
    phone.page.wait_for_timeout(600)
    Image.open(io.BytesIO(phone.page.screenshot())).convert("RGB").quantize(256).save(FOLDER / name, optimize=True)


with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as server, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=find_browser(), args=BROWSER_FLAGS)
    english = Phone(browser, server.public_url, size=USUAL, device_scale_factor=2)
    japanese = Phone(browser, server.public_url, "ja", USUAL, dark=True, device_scale_factor=2)

    host = Device(server.url).start_game(NAMES)
    host.play({"do": "start_set"}, {"do": "outs", "who": ["p4"]}, {"do": "ceremony", "by": "p5"})
    host.play({"do": "outs", "who": ["p7"]})
    save(english.become(host).tap("#pick-p2"), "kuku21.png")
    japanese.become(host).taps_for("#way", "#swap", "#swap", "#effect", ("#sheet button", "18"))
    save(japanese, "cat.png")
    english.tap("#open-help").page.fill("#sheet [name=q]", "dealer drew the cat, who is out?")
    english.page.wait_for_timeout(3000)
    save(english, "ask.png")

    host = Device(server.url).start_game(["Aki", "Ben", "Chie", "Dai"], "shy_bear")
    host.play({"do": "ask", "by": "p1", "of": "p3", "card": "apple", "hit": False})
    host.play({"do": "ask", "by": "p2", "of": "p1", "card": "honey", "hit": True})
    save(english.become(host), "shy-bear.png")
