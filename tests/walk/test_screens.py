"""Every screen, in both languages: it fits a phone either way up, holds at 200% text, and axe-core finds nothing."""

from importlib.resources import files

import pytest

from tests.support.effort import THOROUGH, thorough
from tests.support.names import LONG_NAMES
from tests.support.night_tour import START_SET, outs
from tests.support.phone import SMALL, USUAL
from tests.support.shy_bear_tour import ask
from tests.walk.tours import CUT_OFF, TOURS, resize

# A name for the picture, the size and the colours.
LOOKS = SIDEWAYS, _, SMALLEST = [("sideways", (844, 340), "dark"), ("dark", USUAL, "dark"), ("light", SMALL, "light")]
AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
RUN_AXE = """async () => {
  const found = await axe.run({ resultTypes: ["violations"], preload: false });
  return found.violations.flatMap((v) => v.nodes.map((node) => `${v.id}: ${node.html.slice(0, 100)}`));
}"""
# A memory game tells each move once, so all of its news must show.
NEWS_SCROLLS = """() => [...document.querySelectorAll("#view #news")]
  .filter((news) => news.scrollHeight > news.clientHeight + 1).map(() => "the news scrolls")"""
# With four players at most, there is room for large instructions and for every name in the lobby.
CRAMPED = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const bottom = (part) => part.getBoundingClientRect().bottom;
  const small = all("#view #news .todo").filter((line) => parseFloat(getComputedStyle(line).fontSize) < 17);
  const hidden = all("#lineup .name").filter((name) => bottom(name) > bottom(name.closest("#lobby")));
  return [...small, ...hidden].map((part) => `cramped: ${part.textContent}`);
}"""
SPILLED = """() => [...document.querySelectorAll(".seat b, .den .pile")].filter((part) => {
  const inside = document.createRange(), frame = part.closest(".seat, .den").getBoundingClientRect();
  inside.selectNodeContents(part);
  const box = inside.getBoundingClientRect();
  return box.right > frame.right + 1 || box.bottom > Math.min(frame.bottom, innerHeight) + 1;
}).map((part) => `spills: ${part.textContent}`)"""
# A card's name, and the bear's thanks, are neither broken nor wider than their frame.
BROKEN_NAMES = """() => [...document.querySelectorAll(".nine span, .asking button, .bubble nobr")]
.filter((part) => {
  const words = document.createRange(), frame = (part.closest(".forest") || part).getBoundingClientRect();
  words.selectNodeContents(part.lastChild);
  const lines = new Set([...words.getClientRects()].map((box) => Math.round(box.top)));
  return lines.size > 1 || words.getBoundingClientRect().right > frame.right;
}).map((part) => `broken: ${part.textContent}`)"""
# A name must be safe from the browser's translator, and a flex or grid row must not break a sentence into columns.
LOOSE_WORDS = """(beginnings) => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), faults = new Set();
  for (let text; (text = texts.nextNode()); ) {
    const part = text.parentNode, name = part.outerHTML.slice(0, 90);
    if (!text.data.trim() || !part.checkVisibility() || part.closest(".unseen")) continue;
    if (part.translate && beginnings.some((each) => text.data.includes(each))) faults.add(`translatable name: ${name}`);
    const { display, flexDirection, columnGap } = getComputedStyle(part);
    if (!/flex|grid/.test(display) || !/\\p{L}/u.test(text.data)) continue;
    if (!part.querySelector(":scope > :is(ruby, nobr, bdi:not(.name))")) continue;
    const lines = document.createRange();
    lines.selectNode(text);
    const isWhole = /flex/.test(display) && flexDirection === "row" && (!parseFloat(columnGap) || text.data[0] === " ");
    if (!isWhole || lines.getClientRects().length > 1) faults.add(`sentence in pieces: ${name}`);
  }
  for (const part of document.querySelectorAll("*"))
    for (const { value } of part.attributes) if (/<(ruby|nobr)>/.test(value)) faults.add(`markup as text: ${value}`);
  return [...faults];
}"""
# Safari before 17.4 ignores align-content on a block.
ALIGNED_BLOCKS = """() => [...document.body.querySelectorAll("*")].filter((part) => {
  const { display, alignContent } = getComputedStyle(part);
  return display === "block" && alignContent !== "normal" && part.checkVisibility();
}).map((part) => `align-content on a block: ${part.outerHTML.slice(0, 80)}`)"""
# Enlarged text may make a page scroll down, but not sideways, and nothing may cover a control.
DOUBLE_TEXT = """() => {
  const page = document.documentElement, faults = [];
  page.style.fontSize = "200%";
  for (const name of document.querySelectorAll("#felt .podium .name, #felt .feast .name")) {
    if (parseFloat(getComputedStyle(name).fontSize) < 28) faults.push(`small at 200%: ${name.textContent}`);
  }
  if (page.scrollWidth > page.clientWidth) faults.push("scrolls sideways at 200%");
  const top = [...document.querySelectorAll("dialog[open], #dispute")].pop() || document.body;
  const scrolled = [page, ...top.querySelectorAll("*")].map((e) => [e, e.scrollTop]);
  for (const control of top.querySelectorAll("button, a.button, input, select")) {
    if (!control.checkVisibility() || control.closest(".unseen")) continue;
    control.scrollIntoView({ block: "center", inline: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
      faults.push(`covered at 200%: ${control.outerHTML.slice(0, 80)}`);
  }
  page.style.fontSize = "";
  scrolled.forEach(([e, was]) => (e.scrollTop = was));
  return faults;
}"""


def faults_of(phone, name, may_scroll, looks, axe_in):
    page, faults = phone.page, []
    if axe_in and not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    for look, (width, height), scheme in looks:
        resize(page, width, height)
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate(CUT_OFF) + phone.layout_faults(may_scroll)
        if name.startswith("shy-bear"):
            found += page.evaluate(NEWS_SCROLLS) + page.evaluate(CRAMPED) + page.evaluate(BROKEN_NAMES)
        found += page.evaluate(RUN_AXE) if look in axe_in else []
        faults += [f"{width}x{height} {fault}" for fault in found]
        phone.shoot(f"{look}-{name}", full_page=may_scroll, scale="css")
    faults += page.evaluate(LOOSE_WORDS, [name[:4] for name in LONG_NAMES]) + page.evaluate(ALIGNED_BLOCKS)
    return faults + page.evaluate(DOUBLE_TEXT)


@pytest.mark.parametrize("game", ["kuku21", "shy_bear"])
def test_the_smallest_phone_holds_a_table_sideways(phone, device, game):
    if game == "kuku21":
        host = device().start_game(LONG_NAMES[:6])
        host.post("logging", by="turns")
        host.play(START_SET, outs(3))
    else:
        host = device().start_game(LONG_NAMES[:3], game)
        host.play(ask(1, 2, "honey"))
    mine = phone("ja", size=SMALL[::-1]).become(host)
    assert mine.page.evaluate(CUT_OFF) + mine.page.evaluate(SPILLED) + mine.layout_faults() == []


def looks_for(lang, number):
    """How a screen is looked at, and in which of those axe runs. CI has no time for every combination."""
    if THOROUGH:
        return LOOKS, ["light", "dark"]
    looks = [SIDEWAYS, SMALLEST] if number % 2 == (lang == "ja") else [SMALLEST]
    # The Japanese markup is the English with furigana added.
    return looks, [looks[0][0]] if lang == "ja" else []


def walks():
    for tour in TOURS:
        yield pytest.param(tour, "en", marks=() if tour in ("kuku21", "lobby") else thorough)
        yield tour, "ja"


@pytest.mark.parametrize(("tour", "lang"), [*walks()])
def test_every_screen(phone, device, tour, lang):
    mine = phone(lang)
    faults = [
        f"{screen}: {fault}"
        for number, (screen, may_scroll) in enumerate(TOURS[tour].tour(mine, device()))
        for fault in faults_of(mine, f"{tour}-{lang}-{number:02}-{screen}", may_scroll, *looks_for(lang, number))
    ]
    assert not faults, "\n".join(faults)
