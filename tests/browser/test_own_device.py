"""What depends on the reader's own browser: its clock's zone, and how it lays out right-to-left names."""

from datetime import datetime, timedelta

from tests.support.night_tour import END, START_SET, outs

LEFT_EDGES = "(names) => Object.fromEntries(names.map((name) => [name.textContent, name.getBoundingClientRect().left]))"


def test_times_are_in_the_readers_zone(phone, device):
    host = device().start_game(["Aki", "Ben"])
    host.play(START_SET, END)
    mine = phone("ja", timezone_id="Asia/Tokyo").become(host).open("/")
    time = mine.page.locator("time[data-show=both]").first
    there = datetime.fromisoformat(time.get_attribute("datetime")) + timedelta(hours=9)
    mine.sees(f"{there.year}年{there.month}月{there.day}日 {there.hour}:{there:%M}", "time[data-show=both]")


def test_two_right_to_left_names_keep_their_order(phone, device):
    host = device("ja").start_game(["שרה", "דוד", "Ann"])
    host.play(START_SET, outs(1, 2))
    mine = phone("ja", size=(640, 900)).become(host)
    left = mine.page.locator("#news .todo").first.locator("bdi").evaluate_all(LEFT_EDGES)
    assert len(left) == 2
    assert list(left) == sorted(left, key=left.get)


# As WebKit does: no lock unless it is asked for during a tap.
LOCK_ON_TAPS = """window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
  locks.push({ released: false });
  return locks.at(-1);
} } });"""


def test_a_tap_asks_for_the_wake_lock_whenever_none_is_held(phone, device):
    mine = phone()
    mine.page.add_init_script(LOCK_ON_TAPS)
    mine.become(device().start_game(["Aki", "Ben"]))
    assert mine.page.evaluate("locks.length") == 0
    mine.taps_for("#start-set", "#open-menu")
    assert mine.page.evaluate("locks.length") == 1
    mine.page.evaluate("locks[0].released = true")
    mine.tap("#sheet > [data-close]")
    assert mine.page.evaluate("locks.length") == 2
