"""Getting the site, and getting a new version of it."""

import gzip
import json
import os
import shutil

from playwright.sync_api import expect

from companion.editions.pocket.building.site import FIRST_WORKER, StaticSite
from tests.support.effort import thorough
from tests.support.pocket import PATIENCE

INSTALL_FIRST = """async (worker) => {
  const cache = await caches.open(`kumakuku files ${location.href}`);
  await cache.put("runtime", new Response("", { headers: { "Content-Type": "application/wasm" } }));
  await navigator.serviceWorker.register(worker, { type: "module" });
  await navigator.serviceWorker.ready;
}"""
WORKERS_AFTER_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
  while (!["redundant", "activated"].includes(installing.state)) {
    await new Promise((resolve) => (installing.onstatechange = resolve));
  }
  return (await navigator.serviceWorker.getRegistrations()).length;
}"""


def altered(site, folder, change):
    """The built site once more, after `change` has been made to its parts."""
    inner = site / json.loads((site / "version.json").read_text())["version"]
    made = ("version.json", "404.html", FIRST_WORKER, f"worker-{inner.name}.js")
    parts = StaticSite(
        files={path.name: path.read_bytes() for path in site.glob("*.*") if path.name not in made},
        runtime={path.stem: gzip.decompress(path.read_bytes()) for path in inner.glob("*.bin")},
        modules={path.name: path.read_bytes() for path in inner.glob("*.js")},
    )
    change(parts)
    parts.write(folder)
    return folder


def reword(parts):
    # Of the same length, since the bundle's index holds each file's size.
    assert b"Kept in this phone" in parts.runtime["app"]
    parts.runtime["app"] = parts.runtime["app"].replace(b"Kept in this phone", b"The second version")


def break_the_app(parts):
    parts.runtime["app"] = parts.runtime["app"].replace(b"pocket/phone.pyc", b"pocket/nokia.pyc")


@thorough
def test_an_update_waits_to_be_asked_for_and_keeps_the_games(new_phone, host, site, tmp_path):
    phone = new_phone.start_set()
    expect(phone.open().page.locator("#update")).to_be_hidden()
    host.folder = altered(site, tmp_path / "second", reword)
    phone.page.evaluate("navigator.serviceWorker.ready.then((found) => found.update()).catch(() => {})")
    phone.open(phone.table).log_out("p2")

    playing, phone.page = phone.page, phone.context.new_page()
    phone.open().page.locator("#update").tap()
    expect(phone.page.locator("#table_open")).to_be_visible(timeout=PATIENCE)
    phone.page = playing
    phone.log_out("p3").close()
    phone.switch_on().open().sees("Kept in this phone")

    phone.page.locator("#update").tap()
    expect(phone.page.locator("body")).to_contain_text("The second version", timeout=PATIENCE)
    expect(phone.page.locator("#update")).to_be_hidden()
    assert sum("pyodide.asm.wasm" in path for path in host.asked) == 1
    host.stop()
    phone.close()
    assert phone.switch_on().open(phone.table).log_out("p1").version == 4


def test_with_its_cache_cleared_and_the_site_updated_the_app_opens_with_its_games(new_phone, host, site, tmp_path):
    phone = new_phone.start_set()
    phone.clear_cache()
    phone.close()
    host.stop()
    phone.switch_on().page.goto(phone.table)
    expect(phone.page.locator("#no_files")).to_be_visible(timeout=PATIENCE)
    assert b"Chie" in phone.download("#rescue", tmp_path).read_bytes()
    host.folder = altered(site, tmp_path / "second", reword)
    host.start()
    phone.page.locator("#again").tap()
    expect(phone.page.locator("body")).to_contain_text("The second version", timeout=PATIENCE)
    assert phone.open(phone.table).log_out("p2").version == 2


def test_the_first_versions_worker_is_removed_only_once_it_has_lost_its_files(new_phone, host, site, tmp_path):
    (first := tmp_path / "first").mkdir()
    (first / "index.html").write_text("<p>")
    (first / FIRST_WORKER).write_text("")
    # Or the host would answer that the worker has not changed.
    os.utime(first / FIRST_WORKER, (0, 0))
    host.folder = first
    new_phone.page.goto(f"{host.url}/")
    new_phone.page.evaluate(INSTALL_FIRST, FIRST_WORKER)
    host.folder = site
    assert new_phone.page.evaluate(WORKERS_AFTER_UPDATE) == 1
    new_phone.clear_cache()
    assert new_phone.page.evaluate(WORKERS_AFTER_UPDATE) == 0


@thorough
def test_a_version_that_cannot_start_still_gives_up_the_games_and_can_be_replaced(new_phone, host, site, tmp_path):
    phone = new_phone.start_set()
    host.folder = altered(site, tmp_path / "broken", break_the_app)
    phone.open().page.locator("#update").tap()
    expect(phone.page.locator("#no_start")).to_be_visible(timeout=PATIENCE)
    assert b"Chie" in phone.download("#rescue", tmp_path).read_bytes()
    host.folder = site
    phone.page.locator("#newer").tap()
    phone.page.locator("#backup").wait_for()
    assert phone.open(phone.table).version == 1


def test_a_file_that_arrives_changed_is_refused_and_can_be_tried_again(new_phone, host, site, tmp_path):
    host.folder = shutil.copytree(site, tmp_path / "changed")
    (host.folder / "licences.txt").write_text("Changed")
    new_phone.page.add_init_script("StorageManager.prototype.persist = async () => true")
    new_phone.page.goto(f"{host.url}/")
    expect(new_phone.page.locator("#no_download")).to_be_visible(timeout=PATIENCE)
    host.folder = site
    new_phone.page.locator("#again").tap()
    expect(new_phone.page.locator("#ready")).to_be_visible(timeout=PATIENCE)
