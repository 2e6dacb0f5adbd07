"""The pocket edition's surroundings: a plain file host, and a phone whose browser can be killed and reopened."""

import os
import signal
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from playwright.sync_api import Error

from .phone import BROWSER_FLAGS, USUAL, Phone, find_browser
from .server import free_port

PATIENCE = 60_000  # Starting Python on a busy machine.
_POST = """async ([path, fields]) => {
  const { token } = document.body.dataset, { version } = document.getElementById("view").dataset;
  const body = new URLSearchParams({ token, version, id: crypto.randomUUID(), ...fields });
  return (await fetch(path, { method: "POST", body, headers: { "HX-Request": "true" } })).status;
}"""


class FileHost:
    """Serves `folder` under a path, on loopback, which browsers trust as they do https."""

    def __init__(self, folder, path="/our/cards"):
        self.folder, self.path, self.port, self.asked, self.server = folder, path, free_port(), [], None
        self.url = f"http://127.0.0.1:{self.port}{path}"

    def start(self):
        host = self

        class Files(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                host.asked.append(path)
                self.directory = str(host.folder)
                return super().translate_path(path.removeprefix(host.path)) if path.startswith(host.path) else ""

            def send_error(self, code, *_):
                """As GitHub Pages does."""
                page = host.folder / "404.html"
                self.send_response(code)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write(page.read_bytes() if page.exists() else b"")

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Files)
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
        self.server = None


class PocketPhone(Phone):
    """Its browser is its own, and keeps its storage in `profile`."""

    def __init__(self, chromium, profile, url, lang="en", size=USUAL, **options):
        launch = partial(
            chromium.launch_persistent_context, profile, executable_path=find_browser(), args=BROWSER_FLAGS
        )
        self.launch = partial(super().__init__, SimpleNamespace(new_context=launch), url, lang, size, **options)
        self.errors = []
        self.switch_on()

    def switch_on(self):
        errors = self.errors
        self.launch()
        self.errors += errors
        self.context.set_default_timeout(PATIENCE)
        return self

    def open(self, path="/", page=None):
        """Past the start page, if it shows."""
        page = page or self.page
        page.goto(path if path.startswith("http") else self.url + path, wait_until="commit")
        page.locator("html:not([data-job]) body").wait_for()
        page.wait_for_load_state()
        return self

    def close(self):
        with suppress(Error):
            self.context.close()

    def kill(self):
        """Every process of this browser at once, with no chance to save anything."""
        processes = self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        for process in sorted(processes, key=lambda process: process["type"] != "browser"):
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)
        self.close()

    def devtools(self):
        return self.context.new_cdp_session(self.page)

    def stop_worker(self):
        """As a browser does to one that seems idle."""
        session = self.devtools()
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()

    def clear_cache(self):
        """As a browser does that is short of room. The worker and the games stay."""
        self.page.evaluate("caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))")

    @property
    def version(self):
        """How many entries the log on the screen has."""
        return int(self.page.locator("#view").get_attribute("data-version").partition(".")[2])

    def post(self, path, **fields):
        """From the table's page, for setting a scene. Gives the status."""
        return self.page.evaluate(_POST, [path, fields])

    def start_game(self, names, game="kuku21"):
        self.open()
        self.page.locator(f"[name=game][value={game}]").check()
        self.page.locator("#make [name=name]").fill(", ".join(names))
        self.page.locator("#make-table").tap()
        self.page.wait_for_url("**/t/*/")
        self.tap("#start")
        self.table = self.page.url
        return self

    def start_set(self, names=("Aki", "Ben", "Chie")):
        return self.start_game(names).tap("#start-set")

    def log_out(self, person="p2"):
        """A round of Kuku21."""
        return self.tap(f"#{person}").tap("#outs")

    def download(self, selector, to):
        with self.page.expect_download() as download:
            self.page.locator(selector).first.click()
        download.value.save_as(file := to / download.value.suggested_filename)
        return file
