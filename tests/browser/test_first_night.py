"""What a table of newcomers must be able to see without looking for it."""

from datetime import datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect

from tests.support.names import LONG_NAMES
from tests.support.night_tour import END, START_SET
from tests.support.phone import SMALL, USUAL

# The people and buttons whose top or bottom edge is covered, or scrolled out of sight.
HIDDEN = """() => [...document.querySelectorAll("#lineup > button, .controls button")].filter((e) => {
  const box = e.getBoundingClientRect();
  return [box.top + 2, box.bottom - 2].some((y) => !e.contains(document.elementFromPoint(box.x + box.width / 2, y)));
}).map((e) => e.id)"""


def test_four_taps_lead_from_nothing_to_round_1_and_a_later_phone_picks_its_animal(phone):
    mine = phone("ja", timezone_id="Asia/Kathmandu").open("/")
    mine.taps_for(".game[data-game=kuku21]", "[aria-label='8人']")
    mine.sees("約30分", "#settings")
    invitation = mine.scan()
    mine.taps_for("#start", "#start-set")
    mine.sees("ラウンド1", "#title")
    mine.sees("きつね", "#felt")
    assert mine.taps == 4

    late = phone()
    late.page.goto(invitation)
    late.page.fill("[name=name]", "Ben")
    late.tap("#animals button", "Fox").sees("Penguin", "#felt")
    mine.sees("Ben", "#felt")
    expect(mine.page.locator("#felt .name")).to_have_count(8)


def test_settings_take_effect_as_they_are_tapped_and_times_are_the_readers_own(phone):
    mine = phone("ja", timezone_id="Asia/Kathmandu").open("/")
    mine.page.fill("#make [name=name]", "Aki, Ben, Chie")
    mine.page.keyboard.press("Enter")
    mine.taps_for("#settings", "#length-medium", "#coach-me")
    expect(mine.page.locator("#coach-me")).to_have_attribute("aria-pressed", "true")
    (at,) = mine.page.select_option("#finish-by", index=1)
    mine.at_rest().tap("#done")
    clock = datetime.fromtimestamp(int(at), timezone(timedelta(hours=5, minutes=45)))
    summary = ["3セット", "約8分", "チップはスマホで", f"{clock.hour}:{clock:%M}まで", "ガイドつき"]
    expect(mine.page.locator(".summary > span")).to_have_text(summary)


@pytest.mark.parametrize(("people", "lang"), [(6, "en"), (6, "ja"), (12, "ja")])
def test_the_lobby_shows_everyone_and_the_ways_to_learn_without_scrolling(phone, device, people, lang):
    host = device().start_game(LONG_NAMES[:people])
    host.play(END)
    mine = phone(lang).become(host)
    mine.tap("#to-lobby").page.locator("#last-game").wait_for()
    mine.page.wait_for_function("getComputedStyle(document.getElementById('lineup')).display === 'flex'")
    assert mine.page.locator("#lineup > button").count() == people
    assert mine.page.locator("#set-up :is(#learn, #settings)").count() == 2
    for width, height in (SMALL, USUAL, (844, 340)):
        mine.page.set_viewport_size({"width": width, "height": height})
        assert mine.page.evaluate(HIDDEN) == [], width
        assert f"/j/{host.code()}" in mine.scan("#lobby .qr")


@pytest.mark.parametrize("game", ["kuku21", "shy_bear"])
@pytest.mark.parametrize("people", [8, 40])
def test_onlookers_push_nobody_out_of_sight_in_the_lobby(phone, device, game, people):
    host = device().make_table(game, LONG_NAMES[0])
    host.post("people", name="\n".join([*LONG_NAMES, *(f"Guest {n}" for n in range(28))][1:people]))
    mine = phone("ja").become(host)
    assert mine.page.locator("#others").count() == (people == 40)
    for width, height in (SMALL, USUAL, (844, 340)):
        mine.page.set_viewport_size({"width": width, "height": height})
        assert mine.page.evaluate(HIDDEN) == [], width


def test_the_button_that_moves_chips_names_both_parties(phone, device):
    host = device().start_game([f"Kid {n}" for n in range(1, 13)])
    mine = phone().become(host).tap("#open-menu").tap("#menu-fix").tap("#menu-adjust")
    named = mine.page.locator(".chosen").filter(visible=True)
    expect(named).to_have_text(["Kid 1", "Pot"], ignore_case=True, use_inner_text=True)
    mine.taps_for("[name=to][value=p12]", "[name=from][value=p2]")
    expect(named).to_have_text(["Kid 2", "Kid 12"])
    for width, height in (SMALL, (844, 340)):
        mine.page.set_viewport_size({"width": width, "height": height})
        button = mine.page.locator("#sheet .primary").bounding_box()
        assert all(0 < name.bounding_box()["y"] - button["y"] < button["height"] / 2 for name in named.all())
    mine.tap("#sheet .primary")
    assert host.chips()["Kid 12"] - host.chips()["Kid 2"] == 2


def test_the_whole_menu_is_in_sight_and_its_arrow_leads_back(phone, device):
    host = device().start_game(LONG_NAMES)
    host.play(START_SET)
    mine = phone().become(host).tap("#open-menu")
    expect(mine.page.locator("#menu-end")).to_be_in_viewport(ratio=0.9)
    mine.taps_for("#menu-records", "#menu-back", "#menu-end", ("#sheet .primary", "Keep playing"))
    expect(mine.page.locator("#sheet")).to_be_hidden()
    expect(mine.page.locator("#pick-p1")).to_be_attached()
