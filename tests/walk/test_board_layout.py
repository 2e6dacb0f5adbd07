import math
import re
from itertools import combinations

import pytest

from tests.support.names import LONG_NAMES
from tests.support.night_tour import END, START_SET, outs, start_shy_bear
from tests.walk.tours import resize

SEATS = ".place, .den, .seat"
SCREENS = [(1280, 720), (1920, 1080), (768, 1024)]
FONT_SIZE = "(part) => parseFloat(getComputedStyle(part).fontSize)"

_BOXES = """(selector) => [...document.querySelectorAll(selector)].map((e) => {
  const { left, top, right, bottom } = e.getBoundingClientRect();
  const parts = e.matches(".place, .den, .news") ? [...e.querySelectorAll(":not(.unseen, rt)")] : [];
  const spills = parts.map((part) => part.getBoundingClientRect()).some((b) => b.bottom > bottom || b.right > right);
  const name = e.id || e.querySelector("[data-person]")?.dataset.person || e.className;
  return { name, left, top, right, bottom, spills };
})"""


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 1 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1


def way_round(tv, players):
    """Which way these seats go round the middle, or None if they are out of order."""
    (middle,) = tv.page.evaluate(_BOXES, ".centre, .middle")
    boxes = {box["name"]: box for box in tv.page.evaluate(_BOXES, SEATS)}

    def angle(box):
        x, y = (box[a] + box[b] - middle[a] - middle[b] for a, b in (("left", "right"), ("top", "bottom")))
        return math.atan2(-y, x)

    angles = [angle(boxes[player]) for player in players]
    laps = sum((b - a) % math.tau for a, b in zip(angles, angles[1:] + angles[:1], strict=True)) / math.tau
    return {1: "counter_clockwise", len(players) - 1: "clockwise"}.get(round(laps))


def check_fits(tv, host, name, seats, screens=SCREENS):
    host.look()
    tv.page.locator(f"#view[data-version='{host.version}']").wait_for()
    for width, height in screens:
        resize(tv.page, width, height)
        tv.shoot(f"board-{name}-{width}")
        assert tv.page.locator(SEATS).count() == seats
        boxes = tv.page.evaluate(
            _BOXES, f"{SEATS}, .centre > *, .middle > p, .spares, .news, .coach, .effects:not([hidden]), .qr, .code, h1"
        )
        assert [(a["name"], b["name"]) for a, b in combinations(boxes, 2) if overlap(a, b)] == [], (name, width)
        outside = [b for b in boxes if min(b["left"], b["top"]) < 0 or b["right"] > width or b["bottom"] > height]
        assert outside + [box for box in boxes if box["spills"]] == [], (name, width)
        assert tv.layout_faults() == []


@pytest.fixture
def tv(phone):
    return lambda lang="en", dark=False: phone(lang, size=SCREENS[0], dark=dark, device_scale_factor=1)


@pytest.mark.parametrize(("seats", "lang", "dark"), [(2, "ja", False), (12, "en", False), (12, "ja", True)])
def test_a_kuku21_board_fits_from_the_lobby_to_the_end(tv, device, seats, lang, dark):
    host, screen = device().make_table("kuku21", LONG_NAMES[0]), tv(lang, dark)
    screen.become(host).open(f"{host.base}/board")
    for name in LONG_NAMES[1:seats]:
        host.post("people", name=name)
    screen.sees(LONG_NAMES[seats - 1][:8])
    check_fits(screen, host, f"kuku21-{seats}-{lang}-lobby", seats)
    host.post("plan", chips=120)
    host.post("start")
    host.post("logging", by="turns")
    host.play(START_SET, outs(*range(2, seats + 1)))
    check_fits(screen, host, f"kuku21-{seats}-{lang}-turn", seats)
    resize(screen.page, *SCREENS[0])
    instruction, title = (screen.page.locator(part).first.evaluate(FONT_SIZE) for part in (".todo", "h1"))
    assert instruction > title
    stage = screen.page.locator("#seats").bounding_box()
    assert stage["y"] + stage["height"] == pytest.approx(SCREENS[0][1], abs=1)
    host.play(outs(1), outs(2))
    if seats > 2:
        host.play(outs(4, 7), {"do": "ask", "by": "p6"})
        check_fits(screen, host, f"kuku21-{seats}-{lang}-dropped", seats)
    host.play(END)
    check_fits(screen, host, f"kuku21-{seats}-{lang}-over", seats)
    assert screen.page.locator(".effects:visible").count() == 0


@pytest.mark.parametrize(("game", "seats", "lang"), [("kuku21", 12, "ja"), ("shy_bear", 4, "en")])
def test_the_board_shows_the_coach_until_a_phone_turns_it_off(tv, device, game, seats, lang):
    host, screen = device(lang).start_game(LONG_NAMES[:12]), tv(lang)
    if game == "kuku21":
        host.play(START_SET)
    else:
        host.play(END)
        start_shy_bear(host, seats)
    host.post("coach", on="1")
    screen.become(host)
    advice = re.sub(r" \d/\d ›", "", screen.page.locator("#coach p, #next-tip > span").first.text_content())
    screen.open(f"{host.base}/board")
    assert screen.page.locator("#coach p").text_content().startswith(advice)
    assert screen.page.locator("#coach button").count() == 0
    check_fits(screen, host, f"{game}-coached", seats)
    host.post("coach")
    screen.page.locator("#coach").wait_for(state="detached")


def test_any_number_of_seats_go_counter_clockwise_without_touching(tv, device):
    host, screen = device().start_game(LONG_NAMES[:2]), tv()
    screen.become(host).open(f"{host.base}/board")
    for seats in range(3, 13):
        host.post("people", name=LONG_NAMES[seats - 1])
        host.play({"do": "join", "name": f"p{seats}", "after": f"p{seats - 1}"})
        check_fits(screen, host, f"seats-{seats:02}", seats, SCREENS[:1])
        assert way_round(screen, [f"p{n}" for n in range(1, seats + 1)]) == "counter_clockwise"


@pytest.mark.parametrize(
    ("seats", "direction", "lang", "dark"),
    [(2, "clockwise", "en", True), (3, "counter_clockwise", "ja", True), (4, "clockwise", "ja", False)],
)
def test_the_board_follows_the_table_into_shy_bear(tv, device, seats, direction, lang, dark):
    host, screen = device().start_game(LONG_NAMES[:5]), tv(lang, dark)
    screen.become(host).open(f"{host.base}/board")
    host.play(END)
    start_shy_bear(host, seats, direction=direction)
    check_fits(screen, host, f"bear-{seats}-dealt", seats, SCREENS[:1])
    assert screen.page.locator("body").get_attribute("data-game") == "shy_bear"
    if seats > 2:
        assert way_round(screen, ["p1", "p2", "p4", "p5"][:seats]) == direction
    host.play({"do": "ask", "by": "p1", "of": "p2", "card": "salmon", "hit": True})
    host.play({"do": "ask", "by": "p2", "of": "p1", "card": "walnut", "hit": False})
    check_fits(screen, host, f"bear-{seats}-asked", seats)


def test_the_board_can_be_scanned_and_says_when_it_is_offline(phone, device, own_server):
    host = device(at=own_server).start_game(LONG_NAMES)
    screen = phone(url=own_server.public_url, size=SCREENS[0], device_scale_factor=1).open(f"/j/{host.code()}")
    screen.tap("a", "Show the board").sees("set 1", "h1")
    assert screen.scan() == f"{own_server.public_url}/j/{host.code()}?openExternalBrowser=1"
    own_server.stop()
    screen.sees("Offline", "#offline")
    own_server.start()
    host.play(START_SET)
    screen.sees("Set 1 · Round 1", "h1")
    assert screen.page.locator("#offline").inner_text() == ""
