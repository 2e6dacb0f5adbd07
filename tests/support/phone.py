"""A phone with a real browser, which counts its taps."""

import io
import os
import shutil
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from .server import NAME

SMALL, USUAL = (360, 550), (390, 664)
BROWSER_FLAGS = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
_INSTALLED = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    *(
        f"{os.environ.get(folder)}/{program}"
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
        for program in ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
    ),
]
# The headless shell comes first: it is the same engine, without the cost of a window for each phone.
_ON_PATH = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
]

# What breaks the layout rules: sideways scrolling, small text (furigana aside) and small targets.
_LAYOUT_FAULTS = """(mayScroll) => {
  const faults = [], page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("scrolls sideways");
  if (!mayScroll && page.scrollHeight > innerHeight) faults.push(`scrolls: ${page.scrollHeight}px`);
  const top = document.querySelector("#dispute[open], #notice[open]") || document.querySelector("#sheet[open]")
    || document.body;
  for (const e of top.querySelectorAll("*")) {
    if (!e.checkVisibility() || e.closest(".unseen, rt")) continue;
    const box = e.getBoundingClientRect(), style = getComputedStyle(e), name = e.outerHTML.slice(0, 90);
    const hasText = [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
    if (hasText && parseFloat(style.fontSize) < 14) faults.push(`small text: ${name}`);
    const isTarget = e.matches("button, a, input, select, summary") && style.display !== "inline";
    if (isTarget && Math.min(box.width, box.height) < 43.5) faults.push(`small target: ${name}`);
  }
  return faults;
}"""

# A control that has just been uncovered takes no taps for a moment. Playwright waits for a button, but not a label.
_SETTLED = """async (e) => {
  for (let waited = 0; e.closest("[aria-disabled]"); waited += 20) {
    if (waited > 10000) throw new Error(`It takes no taps: ${e.outerHTML}`);
    await new Promise((resume) => setTimeout(resume, 20));
  }
}"""

_SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def find_browser():
    found = [os.environ.get("KUMAKUKU_BROWSER"), *map(shutil.which, _ON_PATH), *_INSTALLED]
    return next((path for path in found if path and Path(path).is_file()), None)


class Phone:
    def __init__(self, browser, url, lang="en", size=SMALL, dark=False, **context):
        self.url = url
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=lang,
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
            **{"has_touch": True, "device_scale_factor": 2 if "KUMAKUKU_SHOTS" in os.environ else 1, **context},
        )
        self.context.set_default_timeout(15_000)
        self.page = self.context.new_page()
        self.taps = 0
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: "Content Security Policy" in m.text and self.errors.append(m.text))

    def open(self, path):
        self.page.goto(self.url + path)
        return self

    def become(self, device):
        """Take over a Device's cookie and open its table."""
        self.context.add_cookies([{"name": k, "value": v, "url": self.url} for k, v in device.http.cookies.items()])
        return self.open(f"{device.base}/")

    def tap(self, selector, text=None):
        """Tap once, and wait for any post that it sends to be answered."""
        target = self.page.locator(selector, has_text=text).filter(visible=True).first
        target.evaluate(_SETTLED)
        target.tap()
        self.taps += 1
        return self.at_rest()

    def at_rest(self):
        self.page.locator("body:not([data-loading], [data-sending], [data-returning])").wait_for()
        return self

    def stop_following(self, stopped=True):
        """Give up the stream, as a hidden page does, so that the screen falls behind the table."""
        self.page.evaluate(_SET_HIDDEN, stopped)
        return self

    def taps_for(self, *selectors):
        before = self.taps
        for selector in selectors:
            self.tap(*selector) if isinstance(selector, tuple) else self.tap(selector)
        return self.taps - before

    def sees(self, text, within="body"):
        expect(self.page.locator(within).first).to_contain_text(text, timeout=15_000)

    def scan(self, selector=".qr"):
        """What the QR code on the screen holds."""
        self.page.locator(selector).last.evaluate("image => image.decode()")
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(self.page.screenshot())))
        return code.text

    def layout_faults(self, may_scroll=False):
        return self.page.evaluate(_LAYOUT_FAULTS, may_scroll)

    def shoot(self, name, **options):
        """Save a screenshot, if KUMAKUKU_SHOTS names a folder for them."""
        if folder := os.environ.get("KUMAKUKU_SHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), **options)
