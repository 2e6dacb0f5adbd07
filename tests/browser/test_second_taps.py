"""A second tap never lands on what the first uncovered. The clock is held, so each gap is exact on any machine."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.device import version_in
from tests.support.disputes import HIT_AFTER_ALL, disputed_table

# Notes where each tap ends up, once the guard has had its say.
WATCH_TAPS = """addEventListener("click", ({ target }) => (window.landed ||= []).push(target.outerHTML.slice(0, 80)))"""
BOTTOM = "(part) => part.getBoundingClientRect().bottom"


class Finger:
    """Taps a place on the glass, whatever is there by then."""

    def __init__(self, phone, device=None):
        self.phone, self.page = phone, phone.page
        phone.context.clock.install()
        phone.context.add_init_script(WATCH_TAPS)
        if device:
            phone.become(device)

    def hold_clock(self):
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 5)
        return self

    def aim(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        self.place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return self

    def lands(self, after_ms=0):
        self.page.clock.run_for(after_ms)
        self.page.evaluate("window.landed = []")
        self.page.touchscreen.tap(*self.place)
        return self.page.evaluate("window.landed?.length !== 0")


@pytest.fixture
def ana(device):
    return disputed_table(device())


@pytest.fixture
def mine(phone, ana):
    return Finger(phone(), ana)


def test_a_disputes_buttons_have_none_of_the_tables_under_them(mine):
    assert mine.page.locator("#dispute").evaluate(BOTTOM) <= mine.page.locator(".actions").bounding_box()["y"]


def test_a_burst_of_taps_is_one_tap_and_a_later_tap_is_another(mine, ana):
    ana.post("dispute")
    expect(mine.page.locator("#dispute")).to_have_count(0)
    mine.hold_clock().aim("#undo").lands()
    mine.phone.sees("Taken back", "#news")
    mine.phone.at_rest()
    assert not mine.lands(after_ms=180)
    assert not mine.lands(after_ms=180), "a third tap of the same burst"
    assert version_in(ana.look()) == "1.4"
    assert mine.lands(after_ms=400)


def test_a_lagging_phone_goes_by_when_the_finger_fell(phone, ana):
    ana.post("dispute")
    mine, first_tap = phone().become(ana), time.time()
    mine.tap("#undo").page.locator("#undo:not([aria-disabled])").wait_for()
    mine.page.evaluate(WATCH_TAPS)
    box, mouse = mine.page.locator("#undo").bounding_box(), mine.context.new_cdp_session(mine.page)
    press = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1, "timestamp": first_tap + 0.15}
    for kind in ("mousePressed", "mouseReleased"):
        mouse.send("Input.dispatchMouseEvent", {"type": kind, **press})
    assert mine.page.evaluate("window.landed") is None
    assert version_in(ana.look()) == "1.4"


def test_a_dispute_that_another_phone_drops_uncovers_nothing(mine, ana):
    mine.hold_clock()
    ana.post("dispute")
    expect(mine.page.locator("#dispute")).to_have_count(0)
    assert not mine.aim("#undo").lands(after_ms=250)
    mine.phone.sees("The table has just changed", "#hint")
    assert mine.lands(after_ms=800)
    mine.phone.sees("Taken back", "#news")


def test_why_does_not_go_back_and_going_back_far_asks_first(mine, ana):
    mine.hold_clock().aim("#why").lands()
    mine.phone.sees("on move 1", "#dispute")
    assert not mine.aim(".go-back").lands(after_ms=180)
    assert mine.lands(after_ms=400)
    mine.phone.sees("Undo 3 entries?", "#notice")
    assert version_in(ana.look()) == "1.3"
    mine.aim("#notice [name=back_to]").lands(after_ms=400)
    mine.phone.sees("3 entries undone", "#news")


def test_a_dispute_that_opens_over_a_sheet_takes_no_tap_meant_for_the_sheet(phone, device, ana):
    ana.post("dispute")
    ben = Finger(phone(), device().sit(ana.code(), "Ben"))
    ben.phone.taps_for("#guess", "#card-walnut")
    ben.hold_clock()
    ana.log(HIT_AFTER_ALL)
    ben.phone.sees("This does not fit", "#dispute[open]")
    assert not ben.aim("#dispute [name=moves]").lands(after_ms=250)
    assert ben.aim("#drop").lands(after_ms=800)
    expect(ben.page.locator("#dispute")).to_have_count(0)
    expect(ben.page.locator("#sheet [value=walnut]")).to_be_checked()


def test_answering_a_sheet_uncovers_nothing_but_a_quick_tap_elsewhere_is_taken(phone, device):
    aki = device().start_game(["Aki", "Ben", "Chie", "Dai"])
    aki.play({"do": "start_set"})
    mine = Finger(phone(), aki)
    mine.phone.tap("#ceremony").sees("Chie", "#sheet")
    mine.hold_clock().aim("#sheet button:has-text('Chie')").lands()
    mine.phone.at_rest()
    assert not mine.aim("#undo").lands(after_ms=180)
    assert mine.aim("#open-menu").lands()
    assert version_in(aki.look()) == "1.2"


def test_a_double_tap_opens_a_sheet_and_neither_closes_nor_answers_it(phone, device):
    mine = Finger(phone(), device().start_game(["Aki", "Ben"]))
    mine.hold_clock().aim("#open-menu").lands()
    mine.phone.sees("Menu", "#sheet[open]")
    assert not mine.lands(after_ms=180)
    expect(mine.page.locator("#sheet")).to_be_visible()


def test_the_guard_holds_from_one_page_to_the_next(phone, device):
    host = device().make_table(name="Aki")
    mine = Finger(phone(), host)
    mine.phone.open(f"{host.base}/night").page.locator("[data-back]").first.wait_for()
    # The arrow lies where the table has its QR button.
    mine.hold_clock().aim(".bar [data-back]").page.touchscreen.tap(*mine.place)
    mine.page.wait_for_url(f"**{host.base}/")
    assert not mine.lands(after_ms=180)
    assert mine.lands(after_ms=400)
    mine.phone.sees("Invite players", "#sheet")


def test_the_review_asks_before_making_the_ending_final(phone, ana):
    ana.play({"do": "guess", "by": "p1", "card": "walnut", "right": True, "force": True})
    mine = phone().become(ana)
    mine.tap("#review").sees("the ending becomes final", "#sheet")
    assert 'id="undo"' in ana.look()
    mine.tap("#open-review").page.wait_for_url("**/games/1/")
    assert 'id="undo"' not in ana.look()
    mine.page.go_back()
    mine.sees("the ending is final", "#news")
    expect(mine.page.locator("dialog[open]")).to_have_count(0)


def test_removing_someone_asks_first(phone, device):
    host = device().make_table(name="Aki")
    host.post("people", name="Ben")
    mine = phone().become(host)
    mine.taps_for("#person-p2", "#ask-to-remove")
    mine.sees("Remove Ben?", "#sheet")
    mine.tap("#sheet [data-back]").sees("Rename", "#sheet")
    assert "Ben" in host.look()
    mine.taps_for("#ask-to-remove", "#remove")
    mine.sees("1 player", "#news")


def test_after_a_rematch_the_last_games_review_still_asks(phone, ana):
    ana.play({"do": "guess", "by": "p1", "card": "walnut", "right": True, "force": True})
    ana.post("again")
    mine = phone().become(ana).open(f"{ana.base}/night")
    mine.tap("#game-1 a.entry").sees("the ending becomes final", "#sheet")
    mine.tap("#open-review").page.wait_for_url("**/games/1/")
