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
