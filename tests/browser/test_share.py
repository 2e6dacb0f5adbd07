import io

import pytest
from PIL import Image, ImageColor

from tests.support.ledger_tour import START, outs

WORDS = ["🏆 ちえ (23)", "2. Aki (12)", "3. Ben (10)", "Biggest pot: ちえ (9)"]
_SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ text, files }) => { window.shared = { text, types: files.map((file) => file.type) }; };"""

# The faces are cut from one strip, which is the only drawing that gives a place and a size to cut.
_ANIMALS_DRAWN = """window.animals = [];
const pen = CanvasRenderingContext2D.prototype, draw = pen.drawImage;
pen.drawImage = function (image, ...at) {
  if (at.length === 8) animals.push(at[0] / at[2]);
  draw.call(this, image, ...at);
};"""


@pytest.fixture
def host(device):
    host = device().start_game(["Aki", "Ben", "ちえ"], sets=1)
    host.play(START, outs(2), outs(1), outs(2), outs(1, 2))
    return host


def test_on_plain_http_the_words_are_copied_and_the_picture_is_saved(phone, host):
    mine = phone().become(host).tap("#share")
    page = mine.page
    page.locator("#picture").wait_for()
    assert page.evaluate("[isSecureContext, !!navigator.clipboard]") == [False, False]
    assert page.locator("#send").is_hidden()
    mine.tap("#copy").sees("Copied", "[data-outcome]:not([hidden])")
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("ControlOrMeta+V")
    heading, *lines = page.input_value("textarea").splitlines()
    assert heading.startswith("Kuku21 · ")
    assert lines == WORDS

    with page.expect_download() as download:
        mine.tap("#save")
    picture = Image.open(io.BytesIO(download.value.path().read_bytes()))
    assert (download.value.suggested_filename, picture.format, picture.width) == ("kuku21-1.png", "PNG", 1080)
    area = {colour: pixels for pixels, colour in picture.convert("RGB").getcolors(1 << 24)}
    colours = page.locator("#message .face").evaluate_all("all => all.map((e) => getComputedStyle(e).backgroundColor)")
    winner, *others = (area[ImageColor.getrgb(colour)] for colour in colours)
    assert winner > 3 * max(others)
    assert min(others) > 1000


def test_the_picture_gives_each_person_their_own_animal(phone, host):
    mine = phone()
    mine.context.add_init_script(_ANIMALS_DRAWN)
    mine.become(host).tap("#share").page.locator("#picture").wait_for()
    shown = mine.page.locator("#message .face").evaluate_all("all => all.map((e) => Number(e.classList[1].slice(1)))")
    assert mine.page.evaluate("animals") == shown == [2, 0, 1]


def test_an_open_share_page_follows_a_corrected_ending(phone, host):
    mine = phone().become(host).tap("#share")
    picture = mine.page.locator("#picture")
    picture.wait_for()
    before = picture.get_attribute("src")
    host.post("log", undo=host.version)
    mine.page.locator("#save").wait_for(state="detached")
    host.play(outs(2, 3))
    mine.sees("🏆 Aki (21)", "#message")
    picture.wait_for()
    assert picture.get_attribute("src") != before
    mine.tap("#copy").sees("Copied", "[data-outcome]:not([hidden])")


def test_a_phone_with_a_share_sheet_hands_it_the_words_and_the_picture(phone, host):
    mine = phone()
    mine.context.add_init_script(_SHARE_SHEET)
    mine.become(host).open(f"{host.base}/games/1/").tap("#share").page.locator("#picture").wait_for()
    shared = mine.tap("#send").page.evaluate("shared")
    assert (shared["text"].splitlines()[1:], shared["types"]) == (WORDS, ["image/png"])


def test_the_picture_of_a_shy_bear_win_shows_its_food(phone, device):
    def beside_winner(food):
        host = device().start_game(["Aki", "Ben", "ちえ"], "shy_bear")
        host.play({"do": "guess", "by": "p1", "card": food, "right": True})
        mine = phone().become(host).tap("#share")
        with mine.page.expect_download() as download:
            mine.tap("#save")
        picture = Image.open(io.BytesIO(download.value.path().read_bytes()))
        return [picture.crop((left, 360, left + 280, 640)).tobytes() for left in (70, 730)]

    (bear, honey), (same_bear, apple) = beside_winner("honey"), beside_winner("apple")
    assert (bear == same_bear, honey == apple) == (True, False)
