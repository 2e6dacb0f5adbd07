"""The app in one phone, under a path, with the file host gone."""

import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.screens.shy_bear.puzzle_page import PuzzlePage
from companion.screens.shy_bear.puzzles import Puzzle
from companion.words.voice import Voice
from tests.support.effort import thorough
from tests.support.pocket import PATIENCE, PocketPhone

# tests/test_pocket.py follows more links, but in this Python. The phone's has a smaller standard library.
CRAWL = r"""async () => {
  const queue = [location.href], statuses = {};
  for (const url of queue) {
    const kind = new URL(url).pathname.replace(/(\/rules\/(.*\/)?).*|\d+$/, "$1");
    if (kind in statuses || !url.startsWith(queue[0]) || kind.includes("/language/")) continue;
    const answer = await fetch(url);
    statuses[kind] = answer.status;
    for (const [, link] of (await answer.text()).matchAll(/(?:href|src|hx-get)="([^"#]+)/g)) {
      queue.push(new URL(link.replaceAll("&amp;", "&"), url).href);
    }
  }
  return statuses;
}"""


def test_both_games_are_played_to_their_end_and_found_after_a_restart(offline, tmp_path):
    phone = offline.start_set(["Aki", "Ben"])
    for _ in range(4):
        phone.log_out("p2")
    assert phone.post("log", moves=json.dumps([{"do": "end"}])) == 200
    phone.sees("Aki wins with 22 chips", "#view")
    kuku21 = phone.table
    assert b"Aki" in phone.download("#save-tonight", tmp_path).read_bytes()
    expect(phone.page.locator("#save-tonight")).to_be_hidden()

    phone.start_game(["Chie", "Dai"], "shy_bear")
    phone.tap("#ask-p2").tap("#sheet label").tap("#sheet [value=hit]")
    phone.tap("#guess").tap("#sheet label").tap("#sheet [value=right]")
    phone.sees("Dai wins", "#view")
    expect(phone.page.locator("#save-tonight")).to_be_visible()
    assert phone.layout_faults() == []
    phone.page.add_init_script("StorageManager.prototype.persisted = async () => true")
    # Requests take turns, so by this answer the page would have had its own.
    phone.open(phone.table).page.evaluate("fetch('../../backup/status').then(() => {})")
    expect(phone.page.locator("#save-tonight")).to_be_hidden()

    phone.close()
    phone.switch_on().open()
    for table, ending in ((kuku21, "Aki wins with 22 chips"), (phone.table, "Dai wins")):
        expect(phone.page.locator(f"a[href*='{table.split('/')[-2]}']").first).to_be_visible()
        phone.open(table).sees(ending, "#view")
        phone.open()

    phone.open(f"{kuku21}games/1/")
    record = phone.download("a[href$='record.json']", tmp_path)
    assert re.fullmatch(r"kuku21-[\d-]+\.json", record.name)
    assert json.loads(record.read_text())["players"] == ["Aki", "Ben"]
    phone.open().page.locator("[name=record]").set_input_files(record)
    phone.page.locator("[name=record]").evaluate("field => field.form.submit()")
    phone.page.wait_for_url(re.compile("/games/1/"))
    assert not phone.page.url.startswith(kuku21)

    phone.open("/rules").page.locator("#question").fill("Who deals first in Kuku21?")
    expect(phone.page.locator("#answers")).to_contain_text("dealer", timeout=PATIENCE)

    assert phone.open(kuku21).post("../../groups/new", game="kuku21", title="家族", names="あき, Вen, 🇯🇵") == 200
    statuses = phone.open().page.evaluate(CRAWL)
    assert {path: status for path, status in statuses.items() if status != 200} == {}
    assert all(any(path.endswith(end) for path in statuses) for end in ("ledger.csv", "results.csv", "share"))


def test_a_shared_puzzle_opens_on_a_new_phone_and_is_the_one_that_a_server_deals(new_phone):
    new_phone.open("/?puzzle=3-3").sees("You are Rabbit", "#scene")
    new_phone.open("/puzzles/3/3?answer=acorn")
    expect(new_phone.page.locator("#verdict")).to_contain_text("Right!")
    for scene in PuzzlePage(Puzzle(3, 3), Voice("en")).scenes():
        new_phone.sees(scene.lines[0].striptags(), "#turns")


@thorough
def test_the_first_visit_shows_progress_promises_no_more_than_the_browser_does_and_can_be_installed(
    browser, host, tmp_path
):
    phone = PocketPhone(browser.browser_type, tmp_path, host.url, "ja")
    phone.page.add_init_script(
        """StorageManager.prototype.persist = async () => !(sessionStorage.asked = 1);
        const shownSize = () => document.getElementById("size")?.textContent;
        new MutationObserver(() => shownSize() && (sessionStorage.size = shownSize()))
          .observe(document, { subtree: true, childList: true });"""
    )
    phone.open()
    assert re.fullmatch(r"([\d.]+) / \1 MB", phone.page.evaluate("sessionStorage.size"))
    expect(phone.page.locator("#may-forget")).to_be_visible()
    expect(phone.page.locator("#downloaded")).to_contain_text("電波がなくても", use_inner_text=True)
    expect(phone.page.locator("#ready")).to_be_hidden()
    expect(phone.page.locator("#may-be-cleared")).to_be_visible()
    assert phone.page.evaluate("sessionStorage.asked")
    assert phone.layout_faults(may_scroll=True) == []
    for version, sleeps in (("18_3", True), ("18_4", False)):
        phone.page.add_init_script(
            f"""for (const [name, value] of [["standalone", true], ["userAgent", "iPhone OS {version} like Mac OS X"]])
              Object.defineProperty(navigator, name, {{ value, configurable: true }})"""
        )
        expect(phone.open().page.locator("#will-sleep")).to_be_visible(visible=sleeps)

    host.stop()
    found = phone.devtools().send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert (found["errors"], manifest["name"], manifest["display"]) == ([], "くまクク", "standalone")
    for icon in manifest["icons"]:
        assert "{}x{}".format(*Image.open(host.folder / icon["src"]).size) == icon["sizes"]

    # A page that is being left also calls the worker, and Chromium may give it other languages.
    told = phone.page.evaluate(
        """() => new Promise((resolve) => {
          Object.defineProperty(navigator, "languages", { value: ["en-US"] });
          ServiceWorker.prototype.postMessage = ({ languages }) => resolve(languages);
          document.dispatchEvent(new Event("visibilitychange"));
        })"""
    )
    assert told == "ja"
    phone.start_game(["あき", "べん"], "shy_bear").sees("の番", "#view")

    phone.open().tap(".language")
    phone.page.locator("html[lang=en]").wait_for()
    phone.close()
    phone.switch_on().open()
    assert phone.page.locator("html").get_attribute("lang") == "en"
    expect(phone.page.locator("#downloaded")).to_be_hidden()

    phone.page.add_init_script("navigator.wakeLock.request = async (kind) => ({ released: !(window.awake = kind) })")
    phone.start_set().page.wait_for_function("window.awake === 'screen'")
    phone.close()
    assert phone.errors == []


@pytest.mark.parametrize("missing", ["Navigator.prototype.serviceWorker", "window.DecompressionStream"])
def test_a_browser_that_is_too_old_is_told_so_before_any_download(new_phone, host, missing):
    new_phone.page.add_init_script(f"delete {missing}")
    new_phone.page.goto(f"{host.url}/")
    expect(new_phone.page.locator("#too_old")).to_be_visible()
    assert host.asked == [f"{host.path}/"]


def test_plain_http_is_told_so(new_phone, host):
    new_phone.page.goto(host.url.replace("127.0.0.1", "kumakuku.test") + "/")
    expect(new_phone.page.locator("#no_https")).to_be_visible()


def test_a_first_visit_may_be_to_a_deep_link_and_a_restart_goes_on_from_the_snapshot(new_phone, host):
    offline = new_phone.open("/groups/new")
    assert offline.page.url == f"{host.url}/groups/new" and offline.page.locator("[name=names]").count()
    host.stop()
    offline.open()
    # A snapshot that did not work would be made again, unnoticed, and so come last in its cache.
    cache = "caches.open(`kumakuku files ${location.href}`)"
    offline.page.evaluate(f"{cache}.then((cache) => cache.put('marker', new Response()))")
    offline.stop_worker()
    kept = offline.open().page.evaluate(f"{cache}.then(async (cache) => (await cache.keys()).map((key) => key.url))")
    assert "/snapshot-" in kept[-2] and kept[-1].endswith("/marker")
