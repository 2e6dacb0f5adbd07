"""One phone in the middle of the table, and a ring that runs either way."""

import pytest
from playwright.sync_api import expect

from tests.support.names import LONG_NAMES
from tests.support.night_tour import END, START_SET, outs
from tests.support.phone import SMALL
from tests.walk.tours import CUT_OFF

# Each seat's middle, from the middle of them all, and the way that the bottom of its words points.
SEATS = """() => {
  const seats = [...document.querySelectorAll("#seats .seat")].sort((a, b) => a.id.slice(1) - b.id.slice(1));
  const { x, y, width, height } = document.getElementById("view").getBoundingClientRect();
  return seats.map((seat) => {
    const box = seat.getBoundingClientRect(), { c, d } = new DOMMatrix(getComputedStyle(seat).transform);
    const gaps = { left: box.left - x, right: x + width - box.right, near: y + height - box.bottom };
    const faces = c > 0.5 ? "right" : c < -0.5 ? "left" : d > 0 ? "near" : "far";
    const isOuter = faces === "far" ? box.top < y + height / 4 : Math.abs(gaps[faces]) < 12;
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, isOuter };
  });
}"""


def runs_clockwise(seats):
    return sum(a["x"] * b["y"] - b["x"] * a["y"] for a, b in zip(seats, seats[1:] + seats[:1], strict=True)) > 0


@pytest.mark.parametrize(
    ("count", "size", "direction"),
    [
        (4, SMALL, "counter_clockwise"),
        (8, SMALL, "clockwise"),
        (12, SMALL, "counter_clockwise"),
        (6, (844, 340), "clockwise"),
        (8, (820, 1180), "counter_clockwise"),
    ],
)
def test_each_seat_faces_out_in_the_tables_order_and_a_round_is_still_two_taps(phone, device, count, size, direction):
    host = device().start_game(LONG_NAMES[:count], real_chips=False)
    host.post("direction", direction=direction)
    host.play(START_SET)
    mine = phone("ja" if count == 8 else "en", size=size).become(host).at_rest()
    assert runs_clockwise(mine.page.evaluate(SEATS)) == (direction == "clockwise")
    assert mine.tap("#pot").taps_for("#pick-p2", "#outs") == 2
    mine.sees("−1", "#echo")
    mine.shoot(f"flat-{count}-{size[0]}")
    seats = mine.page.evaluate(SEATS)
    assert all(seat["isOuter"] for seat in seats) and runs_clockwise(seats) == (direction == "clockwise")
    assert mine.page.evaluate(CUT_OFF) + mine.layout_faults() == []


def test_it_is_this_phones_own_outlasts_a_reload_and_gives_way_to_the_ending(phone, device):
    host = device().start_game(["Aki", "Ben", "Chie"])
    host.play(START_SET)
    mine, other = (phone().become(host).at_rest() for _ in range(2))
    mine.tap("#pick-p2").page.dblclick("#pot", delay=20)
    flat = mine.page.locator("html.flat")
    expect(mine.page.locator("html.flat #pick-p2")).to_be_checked()
    host.play(outs(1))
    other.sees("Aki is out")
    assert other.page.locator("html.flat").count() == 0
    mine.page.reload()
    mine.sees("Aki is out", "#echo")
    host.play(END)
    expect(flat).to_have_count(0)
    mine.tap("#undo")
    expect(flat).to_have_count(1)
    mine.tap("#pot")
    expect(flat).to_have_count(0)
