import pytest

from tests.support.phone import SMALL, USUAL
from tests.support.shy_bear_tour import tour

# The page never scrolls, but a part of it could, and so hide an instruction or a button.
CUT_OFF = """() => [...document.querySelectorAll("#news, #dispute, dialog[open] > .stack")]
  .filter((part) => part.scrollHeight > part.clientHeight + 1).map((part) => `cut off: ${part.id}`)"""


@pytest.mark.parametrize(
    ("lang", "size", "dark"), [("en", SMALL, False), ("ja", SMALL, True), ("ja", USUAL, False), ("en", USUAL, True)]
)
def test_every_screen_fits_a_phone_with_long_names(phone, device, lang, size, dark):
    mine, faults = phone(lang, size=size, dark=dark), {}
    for number, (screen, may_scroll) in enumerate(tour(mine, device())):
        mine.shoot(f"bear-{lang}-{size[0]}-{number:02}-{screen}", full_page=may_scroll)
        if found := mine.layout_faults(may_scroll) + mine.page.evaluate(CUT_OFF):
            faults[screen] = found
    assert faults == {}
