import pytest

from tests.support.rules_tour import tour


@pytest.mark.parametrize(("lang", "dark"), [("en", False), ("ja", True)])
def test_every_rulebook_screen_fits_a_small_phone(phone, device, lang, dark):
    mine, faults = phone(lang, dark=dark), {}
    for number, (screen, may_scroll) in enumerate(tour(mine, device())):
        mine.shoot(f"rules-{lang}-{number:02}-{screen}")
        if found := mine.layout_faults(may_scroll):
            faults[screen] = found
    assert faults == {}
