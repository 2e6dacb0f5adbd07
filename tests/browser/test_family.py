"""Holding a button to look at a child's notebook, with a real finger."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import SMALL
from tests.web.test_family import family
from tests.web.test_shy_bear_notebook import mark

KEPT = "() => JSON.stringify([history.state, { ...sessionStorage }, { ...localStorage }, document.body.innerHTML])"


class Finger:
    def __init__(self, phone):
        self.page, self.touch = phone.page, phone.context.new_cdp_session(phone.page)

    def __call__(self, kind, *selectors):
        boxes = [self.page.locator(selector).bounding_box() for selector in selectors]
        points = [{"x": b["x"] + b["width"] / 2, "y": b["y"] + b["height"] / 2, "id": n} for n, b in enumerate(boxes)]
        self.touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


@pytest.fixture
def child(phone, device):
    host = family(device(), child="p2")
    mark(host, "honey", "apple")
    mine = phone().become(host).at_rest().tap("#notebook")
    mine.page.locator("#hold").wait_for()
    return mine


@pytest.mark.parametrize("size", [SMALL, (640, 320)])
def test_it_shows_only_while_held_and_a_slide_or_a_second_finger_says_why(child, size):
    page, finger = child.page, Finger(child)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    finger("Start", "#hold")
    expect(page.locator("#peek label.no")).to_have_count(2)
    finger("Start", "#hold", "#suspect-apple")
    expect(page.locator("#why-apple")).to_be_visible()
    child.shoot(f"peek-{size[0]}")
    assert page.evaluate("() => peek.scrollHeight - peek.clientHeight") == 0
    finger("End")
    expect(page.locator("#peek")).to_have_count(0)

    finger("Start", "#hold")
    page.locator("#suspect-honey").wait_for()
    finger("Move", "#suspect-honey")
    expect(page.locator("#why-honey")).to_be_visible()
    page.go_back()
    page.go_forward()
    assert "dealt to you" not in page.evaluate(KEPT)


def test_a_key_holds_it_too_and_a_quick_tap_leaves_nothing(child):
    page = child.page
    page.focus("#hold")
    page.keyboard.down(" ")
    child.sees("any of these 7", "#peek")
    page.keyboard.up(" ")
    with page.expect_response("**/look"):
        child.tap("#hold")
    child.tap("#sheet [data-close]")
    assert "any of these" not in page.evaluate(KEPT)
