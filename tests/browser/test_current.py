"""What is on the screen is current, and no write succeeds on a stale picture."""

import pytest
from playwright.sync_api import expect

from tests.support.disputes import HIT_AFTER_ALL, disputed_table

PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def lobby(phone, device):
    aki = device().make_table(name="Aki")
    aki.post("people", name="Ben, Chie, Dai")
    return phone().become(aki), phone().become(device().sit(aki.code(), "Ben")), aki


def test_an_order_is_kept_for_another_look_after_an_arrival_and_refused_after_the_start(lobby, device):
    aki, ben, host = lobby
    aki.taps_for("#settings", "#seats", "#sheet [value=p3]", "#sheet [value=p1]")
    device().sit(host.code(), "Emi")
    aki.tap("#sheet .primary").sees("The players or their order have just changed", "#notice")
    aki.tap("#notice .primary").taps_for("#sheet [value=p5]", "#sheet .primary")
    expect(ben.page.locator("#lineup .name")).to_have_text(["Chie", "Aki", "Emi", "Ben", "Dai"])

    aki.taps_for("#settings", "#seats", "#sheet [value=p4]")
    ben.tap("#start")
    aki.tap("#sheet .primary").sees("already started", "#notice")
    assert list(host.chips()) == ["Chie", "Aki", "Emi", "Ben", "Dai"]


def test_who_plays_does_not_bench_someone_who_scanned_meanwhile(lobby, device):
    aki, ben, host = lobby
    ben.taps_for("#person-p4", "#sheet [name=playing]")
    aki.taps_for("#settings", "#players", "#sheet [value=p3]")
    device().sit(host.code(), "Emi")
    aki.tap("#sheet .primary").tap("#notice .primary")
    expect(aki.page.locator("#sheet [value=p5]")).to_be_checked()
    aki.tap("#sheet .primary")
    expect(ben.page.locator("#lineup .resting .name")).to_have_text(["Chie", "Dai"])


def test_people_is_live_and_keeps_what_is_being_typed(lobby):
    aki, ben, _ = lobby
    aki.tap("#add").page.locator("#sheet [name=name]").evaluate(PASTE, "みほ\r\nケン\n")
    ben.tap("#person-p3").page.fill("#sheet [name=name]", "Chieko")
    ben.tap("#sheet .primary")
    aki.sees("Chieko", "#listed")
    aki.page.keyboard.type(", Gen")
    aki.tap("#sheet .primary")
    expect(ben.page.locator("#lineup .name")).to_have_text(["Aki", "Ben", "Chieko", "Dai", "みほ", "ケン", "Gen"])


def test_choosing_an_animal_keeps_a_half_typed_name(lobby):
    aki, ben, _ = lobby
    aki.tap("#person-p3").page.fill("#sheet [name=name]", "Chiek")
    aki.tap("#sheet [name=face][value=crab]")
    expect(aki.page.locator("#sheet [value=crab]")).to_have_attribute("aria-pressed", "true")
    expect(aki.page.locator("#sheet [name=name]")).to_have_value("Chiek")
    aki.tap("#sheet .primary")
    ben.sees("Chiek", "#lineup")
    expect(aki.page.locator("#sheet")).to_be_hidden()


def test_a_removed_persons_phone_is_left_watching(lobby):
    aki, ben, _ = lobby
    aki.taps_for("#person-p2", "#ask-to-remove", "#remove")
    expect(ben.page.locator(".take-seat")).to_be_visible()
    expect(ben.page.locator("#view button:visible:enabled:not(.bar *)")).to_have_count(0)


def test_a_games_sheet_closes_with_its_game(phone, device):
    host = device().start_game(["Aki", "Ben"], "shy_bear")
    mine = phone().become(host).tap("#guess")
    host.play({"do": "guess", "by": "p1", "card": "walnut", "right": True})
    mine.page.locator("#sheet[open]").wait_for()
    host.post("again")
    expect(mine.page.locator("#sheet")).to_be_hidden()
    mine.at_rest().page.go_back()
    assert mine.page.url == "about:blank"


def test_notes_follow_the_game_and_close_when_they_are_turned_off(phone, device):
    ana = disputed_table(device(), notes=True)
    ana.post("dispute")
    reader = phone().become(device().sit(ana.code(), "Ben")).open(f"{ana.base}/games/1/")
    reader.page.evaluate("window.sameVisit = true; scrollTo(0, 60)")
    ana.log(HIT_AFTER_ALL)
    expect(reader.page.locator("#dispute-call")).to_be_visible()
    ana.play({"do": "swap", "by": "p1", "place": {"table": 1}})
    reader.sees("Ana swaps", "main")
    assert reader.page.evaluate("[window.sameVisit, scrollY]") == [True, 60]
    ana.post("notes", notes="off")
    reader.sees("its log stays closed", "main")
    assert "Honey" not in reader.page.content()
    ana.post("notes", notes="on")
    reader.sees("Ana swaps", "main")


def test_a_watcher_sees_a_dispute_with_nothing_to_press_but_the_way_out(phone, device):
    ana = disputed_table(device(), notes=True)
    watcher = phone().become(device().watch(ana.code()))
    watcher.sees("on move 1", "#dispute[open]")
    expect(watcher.page.locator("#dispute button:visible")).to_have_count(1)
    watcher.tap("#dispute [data-close]")
    expect(watcher.page.locator("#view button:visible:enabled:not(.bar *)")).to_have_count(0)
    watcher.tap("#dispute-call").sees("on move 1", "#dispute[open]")


def test_however_long_a_dispute_is_its_two_main_choices_are_in_sight(phone, device):
    mine = phone().become(disputed_table(device(), notes=True))
    mine.page.locator("#dispute .quote").first.evaluate(
        "quote => [2, 3, 4, 5].map(() => quote.after(quote.cloneNode(true)))"
    )
    assert mine.page.locator("#dispute > .stack").evaluate("list => list.scrollHeight > list.clientHeight")
    for choice in ("#drop", "#dispute [name=moves]"):
        expect(mine.page.locator(choice)).to_be_in_viewport(ratio=1)
