"""Several phones at once: nobody's move may disturb what somebody else is doing."""

import pytest
from playwright.sync_api import expect

from tests.support.device import version_in

# Waits in the page for the next update, then taps at once: sooner than anyone could have seen it.
TAP_ON_NEXT_UPDATE = """(id) => document.addEventListener("live:after",
  () => queueMicrotask(() => document.getElementById(id).click()), { once: true })"""
HOLD_CLOCK = """() => {
  const now = performance.now();
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { value: now });
}"""


def outs(*who):
    return {"do": "outs", "who": who}


@pytest.fixture
def other(device):
    host = device().start_game(["Aki", "Ben", "Chie", "Dai"])
    host.play({"do": "start_set"})
    return host


@pytest.fixture
def mine(phone, device, other):
    return phone().become(device().sit(other.code(), "Ben"))


def test_a_pick_keeps_its_tick_and_its_focus_until_its_round_is_logged(mine, other):
    mine.tap("#pick-p3").page.focus("#pick-p3")
    other.post("logging", by="turns")
    mine.page.locator("#stay").wait_for(state="attached")
    expect(mine.page.locator("#pick-p3")).to_be_checked()
    other.play(outs("p4"))
    mine.sees("Round 2", "#title")
    expect(mine.page.locator("#pick-p3")).not_to_be_checked()
    expect(mine.page.locator("#pick-p3")).to_be_focused()
    expect(mine.page.locator("#outs")).to_be_hidden()


def test_a_pick_on_a_screen_that_has_fallen_behind_is_refused_and_offered_again(mine, other):
    mine.tap("#pick-p3").stop_following()
    other.play(outs("p4"))
    mine.tap("#outs").sees("Dai is out, and pays 1", "#notice")
    assert other.chips()["Chie"] == 14
    mine.tap("#notice button", "Log mine as well: round 2, Chie out").sees("Chie is out, and pays 2", "#news")
    expect(mine.page.locator("#live input:checked")).to_have_count(0)


def test_two_phones_logging_one_result_charge_it_once(mine, other):
    mine.tap("#pick-p3").stop_following()
    other.play(outs("p3"))
    mine.tap("#outs").sees("Tap who is out in round 2")
    mine.taps_for("#pick-p3", "#outs")
    mine.sees("Another phone may have logged this already", "#notice")
    mine.tap("#notice .primary")
    expect(mine.page.locator("#live input:checked")).to_have_count(0)
    assert other.chips()["Chie"] == 13


def test_a_ceremony_remembered_halfway_keeps_the_pick(mine, other):
    mine.taps_for("#pick-p3", "#ceremony", ("#sheet button", "Aki"), "#outs")
    assert other.chips() == {"Aki": 17, "Ben": 13, "Chie": 12, "Dai": 13}


def test_typed_text_survives_a_move_and_a_refusal(mine, other):
    mine.taps_for("#open-menu", "#menu-fix", "#menu-adjust")
    mine.page.fill("[name=chips]", "lots")
    mine.page.fill("[name=note]", "half a sent")
    other.play(outs("p4"))
    mine.sees("Round 2", "#title")
    mine.page.keyboard.type("ence")
    mine.tap("#sheet .primary").sees("enter a whole number", "#notice")
    mine.tap("#notice .primary")
    expect(mine.page.locator("[name=note]")).to_have_value("half a sentence")


def test_a_tap_meant_for_one_button_does_not_land_on_its_replacement(mine, other):
    expect(mine.tap("#logging").page.locator("#stay")).to_be_enabled()
    mine.page.evaluate(TAP_ON_NEXT_UPDATE, "stay")
    other.play({"do": "stay", "by": "p2"})
    mine.sees("The table has just changed", "#hint")
    assert version_in(other.look()) == "1.2"
    mine.tap("#stay").sees("Chie stays.")


def test_nor_does_a_finger_that_was_already_down(mine, other):
    mine.tap("#logging").page.hover("#stay")
    mine.page.mouse.down()
    other.play({"do": "stay", "by": "p2"})
    mine.sees("Chie", "#stay")
    expect(mine.page.locator("#stay")).to_be_enabled()
    mine.page.mouse.up()
    mine.sees("The table has just changed", "#hint")
    assert version_in(other.look()) == "1.2"


def test_a_double_tap_logs_once_even_if_the_answer_comes_between(mine, other):
    mine.tap("#logging")
    expect(mine.page.locator("#stay")).to_be_enabled()
    # The clock is held, so that the second tap follows quickly however slow this machine is.
    mine.page.evaluate(HOLD_CLOCK)
    mine.page.evaluate(TAP_ON_NEXT_UPDATE, "stay")
    mine.page.evaluate("() => { stay.click(); stay.click(); }")
    mine.sees("Ben stays.")
    mine.page.locator("body:not([data-sending])").wait_for()
    assert version_in(other.look()) == "1.2"


def test_seats_are_ordered_by_tapping_them_in_turn(mine, other):
    mine.taps_for("#open-menu", "#menu-seats", "#menu-reseat", *(f"#sheet [value=p{n}]" for n in (4, 2, 1, 3)))
    mine.tap("#sheet .primary").sees("Dai → Ben → Aki → Chie")


def test_a_button_whose_job_changes_does_only_the_new_one(phone, device):
    """Undo's place first holds a post that goes back to the lobby."""
    host = device().start_game(["Aki", "Ben", "Chie"])
    mine = phone().become(host)
    mine.tap("#start-set").tap("#undo").tap("#undo")
    mine.page.locator("#sheet[open]").wait_for()
    assert version_in(host.look()) == "1.2"


def test_a_watcher_sees_the_table_and_is_offered_a_seat_instead_of_controls(phone, device, other):
    watcher = phone().become(device().watch(other.code()))
    other.play(outs("p4"))
    watcher.sees("Dai is out")
    expect(watcher.page.locator("#controls")).to_be_hidden()
    expect(watcher.page.locator(".take-seat")).to_be_visible()
