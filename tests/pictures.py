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

    host = Device(server.url).start_game(NAMES, real_chips=False)
    host.play({"do": "start_set"}, {"do": "outs", "who": ["p4"]}, {"do": "ceremony", "by": "p5"})
    host.play({"do": "outs", "who": ["p7"]})
    save(english.become(host).tap("#pick-p2"), "kuku21.png")
    japanese.become(host).taps_for("#logging", "#swap", "#swap", "#effect", ("#sheet button", "18"))
    save(japanese, "cat.png")
    english.tap("#open-help").page.fill("#sheet [name=q]", "dealer drew the cat, who is out?")
    english.page.locator("#answers > *").first.wait_for()
    save(english, "ask.png")

    host = Device(server.url).start_game(NAMES, real_chips=False, sets=2)
    for outs in ((4, 7, 2, 1, 3, 6, 7, 8, 4, 2), (5, 5, 1, 8, 6, 1, 4, 7, 2, 5)):
        host.play({"do": "start_set"}, {"do": "ceremony", "by": f"p{outs[2]}"})
        host.play(*({"do": "outs", "who": [f"p{n}"]} for n in outs))
    save(english.become(host), "podium.png")
    save(english.open(host.path("games/1/")), "review.png")
    save(english.open("/rules/kuku21/walkthrough?step=3"), "walkthrough.png")

    host = Device(server.url).start_game(["Aki", "Ben", "Chie", "Dai"], "shy_bear")
    host.play({"do": "ask", "by": "p1", "of": "p3", "card": "apple", "hit": False})
    host.play({"do": "ask", "by": "p2", "of": "p1", "card": "honey", "hit": True})
    save(english.become(host), "shy-bear.png")

    host = Device(server.url).start_game(["はると", "ママ", "パパ"], "shy_bear")
    host.play({"do": "guess", "by": "p1", "card": "strawberry", "right": True})
    japanese.page.emulate_media(color_scheme="light")
    save(japanese.become(host).open(f"/language/ja-easy?back={host.base}/"), "bear-eats.png")
