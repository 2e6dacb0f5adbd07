import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from companion.games import GAMES
from tests.support.rules_tour import ask, in_sheet

NAMES = ["Aki", "Ben", "Chie", "Dan", "Emi"]


@pytest.fixture
def host(device):
    host = device().start_game(NAMES)
    host.play({"do": "start_set"})
    return host


def test_a_card_is_two_taps_away_and_one_back_with_the_picks_kept(phone, host):
    mine, version = phone().become(host).tap("#pick-p2"), host.version
    in_sheet(mine, "#open-help", ".glance [href*='/cat']")
    mine.sees("may refuse with", "#sheet")
    mine.tap("#sheet [data-close]")
    expect(mine.page.locator("#pick-p2")).to_be_checked()

    in_sheet(mine, "#open-help")
    ask(mine, "19 山札")
    in_sheet(mine, "#answers .entry", "#to-help")
    expect(mine.page.locator("#question")).to_have_value("19 山札")
    mine.sees("you draw again", "#answers")
    mine.tap("#sheet [data-close]")
    expect(mine.page.locator("#pick-p2")).to_be_checked()
    host.look()
    assert host.version == version


@pytest.mark.parametrize("voice", ["en", "ja", "ja-easy"])
def test_every_cards_effect_fits_a_small_phone_without_scrolling(phone, device, voice):
    mine = phone()
    for game in GAMES:
        mine.become(device().start_game(NAMES[:4], game)).open(f"/language/{voice}?back={urlsplit(mine.page.url).path}")
        in_sheet(mine, "#open-help")
        mine.shoot(f"glance-{game}-{voice}", scale="css")
        assert mine.page.locator("#sheet-body").evaluate("(body) => body.scrollHeight - body.clientHeight") == 0
        if voice == "ja-easy":
            assert not re.findall("[一-鿿]", mine.page.inner_text("#sheet"))
        mine.tap("#sheet > [data-close]")


def test_a_mishap_is_undone_from_its_answer_once(phone, host):
    host.play({"do": "outs", "who": ["p2"]})
    mine = phone().become(host)
    in_sheet(mine, "#open-help")
    ask(mine, "we skipped someone by accident")
    mine.tap("#cure-undo").sees("Undone", "#news")
    expect(mine.page.locator("dialog[open]")).to_have_count(0)
    assert host.chips()["Ben"] == 14


def test_the_empty_box_offers_questions_and_help_leads_to_its_control(phone, host):
    mine = phone().become(host)
    in_sheet(mine, "#open-help")
    expect(mine.page.locator("#now")).to_be_hidden()
    in_sheet(mine.tap("#question"), "#now [href*='kuku.fee']", "#to-help")
    ask(mine, "how do i change my name")
    expect(mine.page.locator("#now")).to_be_hidden()
    in_sheet(mine, ".to-control")
    mine.sees("People and names", "#sheet-title")


def test_nothing_is_asked_in_the_middle_of_composition(phone):
    mine, asked = phone("ja").open("/rules"), []
    mine.tap("#question")
    mine.page.on("request", lambda request: "q=" in request.url and asked.append(request.url))
    keyboard = mine.context.new_cdp_session(mine.page)
    keyboard.send("Input.imeSetComposition", {"text": "どうけし", "selectionStart": 4, "selectionEnd": 4})
    mine.page.wait_for_timeout(400)
    assert asked == []
    keyboard.send("Input.insertText", {"text": "道化師"})
    expect(mine.page.locator("#answers .verdict [href*='kuku.jester']").first).to_be_visible(timeout=15_000)
    assert len(asked) == 1


def test_a_ruling_page_leads_to_changing_its_option(phone, host):
    mine = phone().become(host).open(f"/rules/kuku.owl.deck?table={host.base.rpartition('/')[2]}")
    mine.taps_for(".setting a", "#sheet [value=refuses]", "#sheet .primary")
    mine.sees("A deck Owl refuses", "#news")
    assert "#" not in mine.page.url


def test_what_if_answers_as_the_picks_change(phone):
    mine = phone().open("/rules/kuku21/what-if")
    mine.page.select_option("[name=card]", "human")
    mine.tap("[value=draw]").sees("Aki drew the Human", "#answers")
    mine.page.reload()
    mine.sees("Aki drew the Human", "#answers")


def test_the_cats_victim_is_logged_from_the_out_sheet(phone, host):
    mine = phone().become(host)
    in_sheet(mine, "#mid-round", "#whom-cat", "#link-p5", "#link-p3")
    mine.tap("#log-out").sees("Chie is out", "#news")


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_each_how_to_play_prints_on_one_sheet(phone, lang):
    mine = phone(lang, dark=True)
    for game in GAMES:
        pdf = mine.open(f"/rules/{game}/how-to-play").page.pdf(prefer_css_page_size=True)
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, game
