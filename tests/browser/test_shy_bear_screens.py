import pytest

from tests.support.phone import SMALL, USUAL
from tests.support.shy_bear_tour import tour

# The page never scrolls, but a part of it could, and so hide an instruction or a button.
CUT_OFF = """() => [...document.querySelectorAll("#news, #lobby, #dispute, dialog[open] > .stack")]
  .filter((part) => part.scrollHeight > part.clientHeight + 1).map((part) => `cut off: ${part.id}`)"""


@pytest.mark.parametrize(("lang", "dark"), [("en", False), ("ja", True)])
def test_every_screen_fits_both_phones_with_long_names(phone, device, lang, dark):
    mine, faults = phone(lang, dark=dark), {}
    for number, (screen, may_scroll) in enumerate(tour(mine, device())):
        for width, height in (USUAL, SMALL):
            mine.page.set_viewport_size({"width": width, "height": height})
            mine.shoot(f"bear-{lang}-{width}-{number:02}-{screen}", full_page=may_scroll, scale="css")
            if found := mine.layout_faults(may_scroll) + mine.page.evaluate(CUT_OFF):
                faults[screen, width] = found
    assert faults == {}
