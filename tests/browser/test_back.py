"""Back goes one step back, and loses nothing."""

import pytest
from playwright.sync_api import expect

QUESTION = "dealer drew the cat"
FORWARD_AND_SETTLE = """() => new Promise((settled) => {
  addEventListener("popstate", () => setTimeout(settled), { once: true });
  history.forward();
})"""


@pytest.fixture
def other(device):
    host = device().start_game(["Aki", "Ben", "Chie", "Dai"])
    host.play({"do": "start_set"})
    return host


@pytest.fixture
def mine(phone, device, other):
    return phone().become(device().sit(other.code(), "Chie"))


def back(phone):
    phone.page.go_back()
    return phone


def ask(phone):
    phone.tap("#pick-p2").tap("#open-help").page.fill("#sheet [name=q]", QUESTION)
    phone.page.locator("#answers .entry").first.wait_for()


def test_back_steps_through_sheets_to_the_table_with_its_tick_and_then_leaves(mine):
    ask(mine)
    mine.tap("#answers .entry").page.locator("#sheet #answer").wait_for()
    expect(back(mine).page.locator("#sheet [name=q]")).to_have_value(QUESTION)
    expect(mine.page.locator("#answers .entry").first).to_be_visible()
    mine.page.go_forward()
    mine.page.locator("#sheet #answer").wait_for()
    expect(back(back(mine)).page.locator("dialog[open]")).to_have_count(0)
    expect(mine.page.locator("#pick-p2")).to_be_checked()

    # Closing sheets takes their steps away.
    mine.taps_for("#open-menu", "#menu-seats", "#menu-people")
    mine.page.locator("#listed").wait_for()
    mine.tap("#sheet > [data-close]")
    assert back(mine).page.url == "about:blank"


@pytest.mark.parametrize("way_back", [back, lambda phone: phone.tap(".bar [data-back]")], ids=["browser", "arrow"])
def test_a_visit_to_a_page_keeps_the_sheet_its_scroll_and_the_version_of_the_tick(mine, other, way_back):
    ask(mine)
    link = mine.page.locator("#sheet .tools a:not([hx-get])").first
    link.scroll_into_view_if_needed()
    scrolled = mine.page.evaluate("document.getElementById('sheet-body').scrollTop")
    assert scrolled > 0
    link.tap()
    mine.page.locator("main.page").wait_for()
    other.play({"do": "adjust", "from": "p4", "to": None, "chips": 1})
    expect(way_back(mine).page.locator("#sheet[open] [name=q]")).to_have_value(QUESTION)
    assert mine.page.evaluate("document.getElementById('sheet-body').scrollTop") == pytest.approx(scrolled, abs=2)
    expect(back(mine).page.locator("#pick-p2")).to_be_checked()
    mine.tap("#outs").sees("The table moved on", "#notice")


def test_back_closes_a_notice_and_leaves_the_sheet_under_it(mine):
    mine.tap("#open-menu").tap("#menu-fix").tap("#menu-adjust").page.fill("[name=chips]", "lots")
    mine.tap("#sheet .primary").sees("enter a whole number", "#notice[open]")
    expect(back(mine).page.locator("#notice")).to_be_hidden()
    expect(mine.page.locator("[name=chips]")).to_have_value("lots")
    # Android's Back closes the dialog without going through the history.
    mine.page.evaluate("document.getElementById('sheet').close()")
    mine.sees("What went wrong?", "#sheet[open] #sheet-title")


@pytest.mark.parametrize("logged_here", [True, False])
def test_forward_does_not_reopen_a_question_once_it_is_logged(phone, device, logged_here):
    host = device().start_game(["Aki", "Ben", "Chie"], "shy_bear")
    mine = phone().become(host)
    mine.taps_for("#ask-p2", "#card-honey")
    if logged_here:
        mine.tap("#miss")
    else:
        expect(back(mine).page.locator("#sheet")).to_be_hidden()
        host.play({"do": "ask", "by": "p1", "of": "p2", "card": "honey", "hit": False})
    mine.sees("Honey", "#news")
    mine.page.evaluate(FORWARD_AND_SETTLE)
    expect(mine.page.locator("#sheet")).to_be_hidden()
    mine.page.reload()
    assert "honey" not in mine.page.evaluate("JSON.stringify(sessionStorage)")


def test_an_arrow_returns_to_the_page_that_led_here(mine, other):
    other.play({"do": "end"})
    other.post("again")
    mine.taps_for("#open-menu", "#menu-records", "#sheet [href$='/night']", "main [href$='/games/1/']")
    mine.page.wait_for_url("**/games/1/")
    for move in (0, 1):
        mine.tap(f"main [href='?move={move}']").page.wait_for_url(f"**move={move}")
    mine.tap(".bar .i-back").page.wait_for_url("**/games/1/")
    mine.tap(".bar [data-back]").page.wait_for_url("**/night")
    mine.tap(".bar [data-back]").page.wait_for_url(f"**{other.base}/")
    expect(mine.page.locator("dialog[open]")).to_have_count(0)


def test_sitting_going_back_and_correcting_the_name_makes_one_player(phone, device):
    host = device().make_table(name="Aki")
    mine = phone().open(f"/j/{host.code()}")
    mine.page.fill("[name=name]", "Bne")
    mine.tap("main .primary").sees("Bne", "#lineup")
    back(mine).page.fill("[name=name]", "Ben")
    mine.tap("main .primary").sees("Ben", "#lineup")
    expect(mine.page.locator("#lineup .name")).to_have_text(["Aki", "Ben"])
