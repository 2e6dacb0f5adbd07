"""Kuku21's table in a real browser: instructions that fit, and pieces that fly."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.names import LONG_NAMES
from tests.support.phone import SMALL, USUAL

SIDEWAYS = (844, 340)
START_SET = {"do": "start_set"}
FAULTS = """async () => {
  await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
  const news = document.getElementById("news"), page = document.documentElement;
  const boxes = [...document.querySelectorAll(".seat, #news, #controls")].map((e) => e.getBoundingClientRect());
  const apart = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) < 1;
  return Object.entries({
    "cut off": news.scrollHeight > news.clientHeight + 1,
    scrolls: page.scrollHeight > innerHeight || page.scrollWidth > innerWidth,
    overlaps: boxes.some((a, n) => boxes.slice(n + 1).some((b) => !apart(a, b))),
    "small seat": [...document.querySelectorAll(".parlour .seat")].some((seat) => seat.offsetHeight < 44),
  }).filter(([, found]) => found).map(([fault]) => fault);
}"""
RECORD_FLIGHTS = """() => {
  window.flown = [];
  new MutationObserver((changes) => changes.flatMap((change) => [...change.addedNodes]).forEach((piece) => {
    if (!piece.matches?.(".flight")) return;
    const [flight] = piece.getAnimations(), frames = flight.effect.getKeyframes();
    const under = ({ transform: at }) => document.elementFromPoint(...at.match(/[\\d.]+/g)).closest("label, #pot").id;
    flown.push(`${piece.classList[1]} ${under(frames[0])} ${under(frames.at(-1))} ${piece.style.pointerEvents}`);
  })).observe(document.body, { childList: true });
}"""


def outs(*numbers):
    return {"do": "outs", "who": [f"p{n}" for n in numbers]}


def caught_up(phone, host):
    host.look()
    phone.page.locator(f"#view[data-version='{host.version}']").wait_for()


@pytest.mark.parametrize("voice", ["en", "ja-easy"])
def test_the_longest_instructions_fit_with_twelve_long_names_and_the_coach(phone, device, voice):
    host = device().start_game(LONG_NAMES, chips=4)
    host.post("logging", by="turns")
    host.post("coach", on="1")
    mine = phone().open(f"/language/{voice}").become(host)
    moves = [START_SET, outs(*range(1, 9)), outs(1, 2, 3, 9), {"do": "ceremony", "by": "p12"}, outs(*range(4, 12))]
    for step in [*moves, "undo", "undo", "undo", "redo", {"do": "ceremony", "by": "p11"}, {"do": "end"}]:
        if isinstance(step, str):
            assert host.post("log", **{step: "1"}).status_code == 200
        else:
            host.play(step)
        caught_up(mine, host)
        for width, height in (SIDEWAYS, SMALL):
            mine.page.set_viewport_size({"width": width, "height": height})
            assert mine.page.evaluate(FAULTS) == [], (step, width)


def test_chips_and_cards_fly_once_a_move_and_never_under_reduced_motion(phone, device):
    host = device().start_game(["Aki", "Ben", "Chie"])
    host.play(START_SET, outs(1))
    moving, still = phone().become(host), phone().become(host)
    moving.page.emulate_media(reduced_motion="no-preference")
    for each in (moving, still):
        each.page.evaluate(RECORD_FLIGHTS)

    moving.taps_for("#pick-p2", "#outs")
    moving.page.wait_for_function("() => flown.length")
    moving.tap("#logging").tap("#swap")
    moving.page.wait_for_function("() => flown.length > 2 && !document.querySelector('.flight')")
    assert moving.page.evaluate("flown") == [*["chip p2 pot none"] * 2, "back p1 p2 none", "back p2 p1 none"]
    caught_up(still, host)
    assert still.page.evaluate(FAULTS) == still.page.evaluate("flown") == []


def test_news_gives_up_no_more_than_it_must(phone, device):
    host = device().start_game(["あき", "Ben", "ちえ", "Dai", "えみ", "Fumi", "ごう", "Hana"])
    host.post("logging", by="turns")
    host.play(START_SET)
    mine = phone(lang="ja", size=USUAL).become(host)
    news = mine.page.locator("#news")
    mine.tap("#swap")
    expect(news).to_have_class("news")

    mine.taps_for("#swap", "#effect", ("#sheet button", "18"))
    mine.page.set_viewport_size({"width": USUAL[0], "height": 840})
    expect(news.locator(".past")).to_have_count(2)
    assert mine.page.evaluate(FAULTS) == []
    assert all(line.bounding_box()["height"] > 14 for line in news.locator(".past").all())

    # With no room for what merely happened, the instruction takes the room that it leaves.
    mine.page.set_viewport_size({"width": SMALL[0], "height": SMALL[1]})
    expect(news).to_have_class(re.compile(r"^news brief( tight-[12])*$"))
    expect(news.locator(".todo").first).to_contain_text("元の持ち主")


@pytest.mark.parametrize("logged_by", ["results", "turns"])
def test_the_usual_instructions_are_large_on_a_small_phone_with_no_fitting(phone, device, logged_by):
    host = device().start_game(LONG_NAMES)
    host.post("logging", by=logged_by)
    host.play(START_SET)
    mine = phone(lang="ja").become(host)
    swap = [{"do": "ask", "by": "p3"}, {"do": "accept", "by": "p4"}]
    for moves in [[outs(2)], swap][: 2 if logged_by == "turns" else 1]:
        host.log(*moves)
        caught_up(mine, host)
        assert mine.page.evaluate(FAULTS) == []
        expect(mine.page.locator("#news")).to_have_class("news")
        sizes = mine.page.locator(".todo").first.evaluate_all("(all) => all.map((e) => getComputedStyle(e).fontSize)")
        assert min(float(size.removesuffix("px")) for size in sizes) >= 18


def test_a_seats_tags_keep_clear_of_each_other_and_the_confirm_button_shows_faces(phone, device):
    host = device().start_game(LONG_NAMES)
    host.post("logging", by="turns")
    host.play(START_SET, outs(3))
    mine = phone(lang="ja").become(host)
    # Whose turn it is shows by the outline alone, so that "Turn" and the change do not read as one phrase.
    assert mine.page.locator("#p3 em").bounding_box()["width"] <= 6
    host.play({"do": "ask", "by": "p3"}, {"do": "refuse", "by": "p4", "card": 20})
    caught_up(mine, host)
    tag, change = (mine.page.locator(f"#p3 {part}").bounding_box() for part in ("em", "u"))
    assert tag["width"] > 20 and tag["x"] + tag["width"] <= change["x"] + 0.5
    mine.taps_for("#pick-p2", "#pick-p4")
    expect(mine.page.locator("#outs bdi[class^=f]")).to_have_count(2)
    expect(mine.page.locator("#outs [data-picks]")).to_contain_text("、")


def test_the_podium_of_twelve_shows_ordinary_names_whole_either_way_up(phone, device):
    host = device().start_game([f"{name}{n}" for n in range(6) for name in ("Sakura", "ゆうたろ")])
    host.play(START_SET, outs(1), {"do": "ceremony", "by": "p2"}, {"do": "end"})
    mine = phone().become(host)
    cut = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth || e.textContent.includes('…')).length"
    for width, height in (SIDEWAYS, SMALL):
        mine.page.set_viewport_size({"width": width, "height": height})
        assert mine.page.evaluate(FAULTS) == []
        assert mine.page.locator(".podium .name").evaluate_all(cut) == 0
