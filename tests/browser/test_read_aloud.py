"""Reading aloud, with a stand-in for the browser's voices that writes down what it is given."""

import json

from playwright.sync_api import expect

from tests.support.night_tour import START_SET, outs

STAND_IN = """(() => {
  const synthesis = Object.assign(new EventTarget(), {
    voices: VOICES.map((lang) => ({ lang, localService: true, voiceURI: lang })),
    getVoices: () => synthesis.voices,
    speak: (utterance) => (window.refuses ? utterance.onerror({ error: "not-allowed" }) : said.push(utterance)),
    cancel() {},
  });
  window.said = [];
  Object.defineProperty(window, "speechSynthesis", { value: synthesis });
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
})()"""
ADD_VOICE = """(voice) => {
  speechSynthesis.voices.push(voice);
  speechSynthesis.dispatchEvent(new Event("voiceschanged"));
}"""


def with_voices(phone, *voices):
    phone.context.add_init_script(STAND_IN.replace("VOICES", json.dumps(voices)))
    return phone


def said_after(phone, host, *moves):
    """What it has said since it was last asked, once these moves have reached it."""
    host.play(*moves)
    phone.page.locator(f"#view[data-version='{host.version}']").wait_for()
    return phone.page.evaluate("said.splice(0).map((utterance) => utterance.text)")


def ask(by, of, card):
    return {"do": "ask", "by": by, "of": of, "card": card, "hit": False}


def test_a_phone_is_silent_until_asked_and_then_says_each_move_once(phone, device):
    host = device().start_game(["あき", "馬場さん", "ちえ"])
    mine, fetched = with_voices(phone("ja"), "en-US", "ja-JP"), []
    mine.page.on("request", lambda request: fetched.append(request.url))
    assert said_after(mine.become(host), host, START_SET) == []
    assert not [url for url in fetched if "aloud" in url]

    mine.tap("#open-menu").tap("#menu-language").tap("#read-aloud")
    expect(mine.page.locator("#read-aloud")).to_have_attribute("aria-pressed", "true")
    assert mine.page.evaluate("said.splice(0).map((each) => each.voice.lang)") == ["ja-JP"]
    (words,) = said_after(mine, host, outs(2))
    # The pot is ば, but the same kanji in a name is left alone.
    assert "馬場さん" in words
    assert "ばに1点" in words
    assert "場" not in words.replace("馬場さん", "")

    host.post("people/p3", name="ちえこ")
    mine.sees("ちえこ", "#view")
    assert said_after(mine, host) == []
    with mine.page.expect_response(lambda response: "aloud.js" in response.url):
        mine.page.reload()
    expect(mine.page.locator("#read-aloud")).to_have_attribute("aria-pressed", "true")
    assert said_after(mine, host) == []
    assert len(said_after(mine, host, outs(3))) == 1

    mine.tap("#read-aloud")
    assert said_after(mine, host, outs(1)) == []


def test_a_listening_table_is_told_to_hand_chips_back_and_not_to_pay_twice(phone, device):
    host = device().start_game(["あき", "ケン", "ちえ"])
    mine = with_voices(phone("ja"), "ja-JP").become(host).tap("#open-menu").tap("#menu-language").tap("#read-aloud")
    said_after(mine, host, START_SET, outs(2))
    host.post("log", undo=host.version)
    assert "ケンは、ばから1点取る" in said_after(mine, host)[0]
    assert "代わりに：チップは動かしません" in said_after(mine, host, outs(2))[0]
    for kind, notice in (("phone", "スマホが"), ("real", "本物の")):
        host.post("chips", kind=kind)
        mine.sees(notice, "#table-notice")
    assert "チップを配る：あき、ちえは14点ずつ" in said_after(mine, host)[-1]


def test_the_board_says_no_more_of_a_memory_game_than_it_shows(phone, device):
    host = device().start_game(["Aki", "Ben", "Chie"], "shy_bear")
    host.play(ask("p1", "p2", "honey"))
    tv = with_voices(phone(size=(1280, 720)), "en-GB").become(host).open(f"{host.base}/board")
    tv.tap("[data-aloud]")
    assert said_after(tv, host) == ["I will read each move aloud."]
    (words,) = said_after(tv, host, ask("p2", "p3", "apple"))
    assert words.index("Apple") < words.rindex("Chie")
    host.post("log", undo=host.version)
    (words,) = said_after(tv, host)
    assert "Honey" not in words

    # A browser that will not speak before a tap must not look as if it were speaking.
    tv.page.evaluate("window.refuses = true")
    said_after(tv, host, ask("p2", "p3", "grapes"))
    expect(tv.page.locator("[data-aloud]")).to_have_attribute("aria-pressed", "false")


def test_it_is_offered_only_once_the_device_has_a_plain_voice_of_its_own_for_the_language(phone, device):
    mine = with_voices(phone("ja"), "en-US").become(device().start_game(["Aki", "Ben"]))
    with mine.page.expect_response(lambda response: "aloud.js" in response.url) as fetched:
        mine.tap("#open-menu").tap("#menu-language")
    mine.page.evaluate("async (url) => void await import(url)", fetched.value.url)
    for voice, is_offered in [
        ({"lang": "ja-JP", "localService": False, "voiceURI": "Google 日本語"}, False),
        ({"lang": "ja-JP", "localService": True, "voiceURI": "com.apple.eloquence.ja-JP.Grandma"}, False),
        ({"lang": "ja-JP", "localService": True, "voiceURI": "com.apple.speech.synthesis.voice.BadNews"}, False),
        ({"lang": "ja_JP", "localService": True, "voiceURI": "com.apple.voice.compact.ja-JP.Kyoko"}, True),
    ]:
        mine.page.evaluate(ADD_VOICE, voice)
        expect(mine.page.locator("#read-aloud")).to_be_visible(visible=is_offered)
