"""Both games' tables say little: a tip is two lines at most, and no name is broken."""

import pytest
from playwright.sync_api import expect

from companion.games.interface import Player
from companion.words.phrases import catalog
from companion.words.voice import VOICES, Voice
from tests.support.night_tour import START_SET, outs
from tests.support.shy_bear_tour import ask

# As wide as a name gets before it is cut.
WIDE_NAMES = ["Mary Jo Wong", "さくらんぼ丸", "Emma Woodman", "山田　花子"]
TOO_LONG = """(tips) => {
  const tip = document.querySelector("#next-tip > span"), counter = tip.lastElementChild.outerHTML;
  const line = parseFloat(getComputedStyle(tip).lineHeight);
  tip.style.display = "flow-root";
  return tips.flatMap((html) => {
    tip.innerHTML = `${html} ${counter}`;
    return tip.offsetHeight > 2.5 * line ? [tip.innerText] : [];
  });
}"""
BROKEN = """(names) => {
  const texts = document.createTreeWalker(document.getElementById("view"), NodeFilter.SHOW_TEXT), broken = [];
  for (let text; (text = texts.nextNode()); ) {
    for (const name of names.filter((each) => text.data.includes(each))) {
      const letters = document.createRange(), start = text.data.indexOf(name);
      letters.setStart(text, start);
      letters.setEnd(text, start + name.length);
      if (new Set([...letters.getClientRects()].map((box) => box.top)).size > 1) broken.push(text.data);
    }
  }
  return broken;
}"""
FIRST_MOVES = {"kuku21": [START_SET, outs(1, 2, 3)], "shy_bear": [ask(1, 2, "honey"), ask(2, 3, "walnut")]}


def coached(device, game):
    host = device().start_game(WIDE_NAMES, game)
    host.post("coach", on="1")
    host.play(*FIRST_MOVES[game])
    return host


@pytest.mark.parametrize("game", FIRST_MOVES)
def test_every_tip_fits_two_lines_of_a_small_phone(phone, device, game):
    host, mine = coached(device, game), phone(size=(360, 800))
    keys, too_long = [key for key in catalog() if key.startswith(f"{game}.coach.")], []
    assert len(keys) > 20
    for voice in VOICES:
        say = Voice(voice, {Player(name): name for name in WIDE_NAMES}, html=True)
        tips = {say(key, who=p, dealer=p, asked=p, sets=10) for key in keys for p in say.names}
        too_long += mine.open(f"/language/{voice}").become(host).page.evaluate(TOO_LONG, sorted(tips))
    assert not too_long, "\n".join(too_long)


def test_the_coach_shows_one_tip_at_a_time_and_gives_way_to_the_news(phone, device):
    host = device().start_game([*WIDE_NAMES, "Eve"], chips=2)
    host.post("coach", on="1")
    host.play(START_SET)
    mine = phone().become(host)
    tip = mine.page.locator("#next-tip > span").filter(visible=True)
    expect(tip).to_contain_text("Peek at your card")
    mine.taps_for("#next-tip", "#next-tip")
    expect(tip).to_have_text("Then all show. The lowest is out, both if tied. 3/4 ›")
    mine.taps_for("#pick-p1", "#outs")
    expect(tip).to_contain_text("1/")
    mine.taps_for("#pick-p1", "#pick-p2", "#pick-p3", "#outs")
    mine.sees("cannot pay", "#news")
    expect(mine.page.locator("#coach")).to_be_attached()
    expect(mine.page.locator("#coach")).to_be_hidden()


@pytest.mark.parametrize("game", FIRST_MOVES)
def test_no_name_breaks_across_lines_at_any_width(phone, device, game):
    host, mine = coached(device, game), phone()
    host.play(outs(1, 2, 3) if game == "kuku21" else ask(3, 4, "apple"))
    host.post("log", undo="1")
    for voice in VOICES:
        mine.open(f"/language/{voice}").become(host)
        for width in range(320, 420, 20):
            mine.page.set_viewport_size({"width": width, "height": 700})
            assert mine.page.evaluate(BROKEN, WIDE_NAMES) == [], (voice, width)
