"""Two nights of one group, on real phones."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.league_tour import DAY, make_group, record_of, upload


def a_round_and_stop(host, loser, ending="#end-counted"):
    host.tap("#start-set")
    host.taps_for(f"#pick-{loser}", "#outs", "#open-menu", "#sheet [hx-get$='/end']", ending)


def join(guest, host):
    return guest.open(urlsplit(host.scan()).path)


def standings(phone):
    return phone.page.locator(".standing > .name, .standing .plays, .standing .wins").all_inner_texts()


def test_two_nights_of_one_group(phone):
    host, ken = phone().open("/"), phone("ja")
    host.tap("#new-group")
    for field, text in {"title": "Family", "name": "みほ", "names": "ケン、たけし\nゆうこ"}.items():
        host.page.fill(f"[name={field}]", text)
    host.tap("button.primary")
    join(ken, host).tap("button", "ケン")
    ken.page.locator("#lobby").wait_for()
    face = ken.page.locator("#person-p2 .face").get_attribute("class")
    host.tap("#start")
    a_round_and_stop(host, "p2")

    assert host.open("/").taps_for(".group .golden", "#go", "#start") == 3
    expect(host.page.locator("#view [data-chips]")).to_have_count(4)
    a_round_and_stop(host, "p1", "#end-uncounted")

    host.open("/").taps_for(".group .golden", ("label", "みほ"), ("label", "ゆうこ"), "#go")
    join(ken, host)
    expect(ken.page.locator("[data-me=p1]")).to_have_count(1)
    assert ken.page.locator("#person-p1 .face").get_attribute("class") == face
    host.taps_for("#add", ("#absent button", "ゆうこ"))
    ken.sees("ゆうこ", "#lobby")
    host.taps_for("#sheet [data-close]", "#start")
    a_round_and_stop(host, "p2")

    ken.taps_for("#open-menu", "#menu-records", "#league")
    ken.sees("今回 · クク21", ".span-title")
    rows = [re.findall(r"\d+|^\D+$", text)[0] for text in standings(ken)]
    assert rows == ["ゆうこ", "2", "2", "みほ", "1", "1", "たけし", "2", "1", "ケン", "2", "1"]
    ken.tap(".standing.mine").sees("2戦1勝")
    ken.tap(".bar .i-back").page.locator("#periods").wait_for()
    ken.tap(".bar .i-back").page.locator("#view").wait_for()


def test_a_double_tap_makes_one_table_and_keep_it_goes_back(phone):
    host = phone().open("/")
    host.page.dblclick("#make-table", delay=20)
    host.page.locator("#lobby").wait_for()
    record = json.dumps(record_of(["Aki", "Ben"], ["Ben"])).encode()
    host.open("/")
    expect(host.page.locator("#import button")).to_be_hidden()
    host.page.set_input_files("#record", {"name": "last night.json", "mimeType": "text/plain", "buffer": record})
    host.sees("last night.json", "#import")
    host.page.dblclick("#import button", delay=20)
    host.page.wait_for_url(re.compile("/games/1/"))
    host.open("/history")
    expect(host.page.locator("section.table")).to_have_count(2)
    host.taps_for("a.danger", ("a", "Keep it"))
    host.page.wait_for_url("**/history")


def test_dates_and_the_year_are_the_readers_own(phone, device):
    host = device()
    group = make_group(host, ["Aki", "Ben"])
    new_year_in_utc = 19723 * DAY
    upload(host, record_of(["Aki", "Ben"], ["Ben"], new_year_in_utc - 3600), group)
    for zone, day, year in (("Asia/Tokyo", "Jan 1, 2024", "2024"), ("America/New_York", "Dec 31, 2023", "2023")):
        reader = phone(timezone_id=zone).become(host).open("/")
        reader.open(f"{group}/?period=year").tap(".span-title .i-back")
        reader.sees(f"{year} · Kuku21", ".span-title")
        reader.sees(day, "#games")
