import pytest

from tests.support.kuku21_tour import tour
from tests.support.phone import SMALL, USUAL


@pytest.mark.parametrize(
    ("lang", "size", "dark"), [("en", SMALL, False), ("ja", SMALL, False), ("ja", USUAL, True), ("en", USUAL, True)]
)
def test_every_screen_fits_a_phone_with_twelve_long_names(phone, device, lang, size, dark):
    mine, faults = phone(lang, size=size, dark=dark), {}
    for number, (screen, may_scroll) in enumerate(tour(mine, device())):
        mine.shoot(f"kuku21-{lang}-{size[0]}-{number:02}-{screen}")
        if found := mine.layout_faults(may_scroll):
            faults[screen] = found
    assert faults == {}
