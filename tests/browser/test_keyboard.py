"""A whole game with no pointer, and what a screen reader hears of it."""

import re

from playwright.sync_api import expect

RECORD_ANNOUNCEMENTS = """() => {
  window.heard = [];
  const listener = new MutationObserver((changes) => changes.forEach(({ target, addedNodes }) => {
    const audible = target.closest("dialog") === document.querySelector("dialog[open]");
    if (audible) addedNodes.forEach((node) => heard.push(node.textContent));
  }));
  document.querySelectorAll(".announcer").forEach((each) => listener.observe(each, { childList: true }));
}"""


def press(phone, selector, text=None, key="Enter"):
    """Reach a control with Tab alone, and work it."""
    control = phone.page.locator(selector, has_text=text).filter(visible=True).first
    expect(control).to_be_enabled(timeout=15_000)
    for _ in range(80):
        if control.evaluate("control => control === document.activeElement"):
            phone.page.keyboard.press(key)
            phone.page.locator("body:not([data-sending])").wait_for()
            return
        phone.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {selector}")


def test_a_whole_game_of_kuku21_by_keyboard_is_heard_once_a_move(phone, server):
    mine = phone(has_touch=False).open("/")
    press(mine, "[name=name]", key="A")
    mine.page.keyboard.press("Enter")
    press(mine, "#add")
    press(mine, "#sheet [name=name]", key="B")
    mine.page.keyboard.press("Enter")
    mine.sees("B", "#sheet .people")
    mine.page.keyboard.press("Escape")
    expect(mine.page.locator("#add")).to_be_focused()
    press(mine, "#start")
    mine.page.locator(".announcer", has_text="Everyone starts with").wait_for()
    mine.page.evaluate(RECORD_ANNOUNCEMENTS)

    def out():
        press(mine, "#pick-p2", key="Space")
        press(mine, "#outs")

    press(mine, "#start-set")
    press(mine, "#ceremony")
    press(mine, "#sheet button", "A")
    out()
    press(mine, "#logging")
    mine.page.locator(".announcer", has_text="A starts round 2").wait_for()
    press(mine, "#swap")
    expect(mine.page.locator("#swap")).to_be_focused()
    press(mine, "#stay")
    out()
    server.stop()
    mine.sees("Offline", "#offline")
    server.start()
    expect(mine.page.locator("#offline")).to_be_empty(timeout=15_000)
    press(mine, "#open-menu")
    press(mine, "#sheet button", "Stop early")
    press(mine, "#end-counted")
    mine.page.locator(".announcer", has_text="wins").wait_for()

    assert [re.split("[.!]", heard)[0] for heard in mine.page.evaluate("heard")] == [
        "Set 1 begins",
        "Ceremony for A",
        "B is out, −1",
        "A starts round 2",
        "A swaps with B",
        "B stays",
        "B is out, −2",
        "A wins with 15 chips",
    ]


def test_a_whole_game_of_shy_bear_by_keyboard(phone, device):
    mine = phone(has_touch=False).become(device().start_game(["Aki", "Ben"], "shy_bear"))
    press(mine, "#ask-p2")
    press(mine, "#sheet [name=card]", key="Space")
    press(mine, "#sheet [value=miss]")
    mine.sees("Aki asks Ben for Salmon: a miss", "#news")
    press(mine, "#swap")
    press(mine, "#swap-spare-1")
    press(mine, "#recover-known")
    press(mine, "#guess")
    press(mine, "#sheet [name=card]", key="ArrowDown")
    press(mine, "#sheet [value=right]")
    mine.page.locator(".announcer", has_text="Ben wins").wait_for()
