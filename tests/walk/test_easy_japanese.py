"""A child who reads only kana can read the playing screens, and each action has a picture."""

import pytest

from tests.support.effort import thorough
from tests.support.names import LONG_NAMES
from tests.walk.tours import CUT_OFF, TOURS

# Whole, and cut to any length.
NAMES = LONG_NAMES + [f"{name[:n]}…" for n in range(20, 0, -1) for name in LONG_NAMES]
# The host's tools are for grown-ups.
FOR_ADULTS = {"table-host"}
HARD_TO_READ = """(names) => {
  if (!document.getElementById("view")) return null;
  const top = [...document.querySelectorAll("dialog[open]")].pop() || document.body, faults = [];
  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const isName = text.parentNode.closest("[translate=no], [data-picks]");
    // A label for the undo button is plain text, names and all.
    const words = names.reduce((rest, name) => rest.replaceAll(name, ""), text.data);
    if (!isName && text.parentNode.checkVisibility() && /\\p{sc=Han}/u.test(words))
      faults.push(`kanji: ${text.data.trim()}`);
  }
  for (const action of top.querySelectorAll(":is(.controls, .rows) :is(button, a)")) {
    const icon = getComputedStyle(action, "::before");
    const isDrawn = icon.content !== "none" && /url/.test(icon.maskImage + icon.backgroundImage);
    const isPictured = isDrawn || action.querySelector("img, .face");
    if (action.checkVisibility() && !isPictured) faults.push(`no icon: ${action.id || action.textContent}`);
  }
  return faults;
}"""


@pytest.mark.parametrize("tour", [pytest.param("kuku21", marks=thorough), "shy-bear", "lobby"])
def test_the_playing_screens_are_in_kana_with_an_icon_on_each_action(phone, device, tour):
    mine, faults, seen = phone("ja").open("/language/ja-easy"), {}, 0
    for number, (screen, _) in enumerate(TOURS[tour].tour(mine, device())):
        found = mine.page.evaluate(HARD_TO_READ, NAMES)
        if found is not None and screen not in FOR_ADULTS:
            seen += 1
            for fault in found + mine.page.evaluate(CUT_OFF) + mine.layout_faults():
                faults.setdefault(fault, screen)
            mine.shoot(f"easy-{tour}-{number:02}-{screen}", scale="css")
    assert not faults, "\n".join(f"{screen}: {fault}" for fault, screen in faults.items())
    assert seen > 3
