"""What a table of newcomers must be able to see without looking for it."""

import pytest

from tests.support.names import LONG_NAMES
from tests.support.night_tour import END
from tests.support.phone import SMALL, USUAL

# The people and buttons whose top or bottom edge is covered, or scrolled out of sight.
HIDDEN = """() => [...document.querySelectorAll("#lineup > button, #set-up button, .controls button")].filter((e) => {
  const box = e.getBoundingClientRect();
  return [box.top + 2, box.bottom - 2].some((y) => !e.contains(document.elementFromPoint(box.x + box.width / 2, y)));
}).map((e) => e.id)"""


@pytest.mark.parametrize(("people", "lang"), [(6, "en"), (12, "ja")])
def test_the_lobby_shows_everyone_and_the_ways_to_learn_without_scrolling(phone, device, people, lang):
    host = device().start_game(LONG_NAMES[:people])
    host.play(END)
    mine = phone(lang).become(host)
    mine.tap("#to-lobby").page.locator("#last-game").wait_for()
    mine.page.wait_for_function("getComputedStyle(document.getElementById('lineup')).display === 'grid'")
    assert mine.page.locator("#lineup > button").count() == people
    assert mine.page.locator("#set-up :is(#learn, #coach-me)").count() == 2
    for width, height in (SMALL, USUAL, (844, 340)):
        mine.page.set_viewport_size({"width": width, "height": height})
        assert mine.page.evaluate(HIDDEN) == [], width
        assert mine.scan("#lobby .qr").endswith(host.code())
