"""The word catalog against the code and templates that use it."""

import re
from pathlib import Path
from string import Formatter

import pytest

from companion.games.interface import Player, Term
from companion.words.furigana import with_furigana
from companion.words.narrator import Line
from companion.words.phrases import catalog
from companion.words.voice import Voice

ROOT = Path(__file__).parent.parent
SOURCE = "\n".join(
    path.read_text(encoding="utf-8") for path in [*ROOT.glob("companion/**/*.py"), *ROOT.glob("templates/**/*.html")]
)


def facts_in(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_phrase_has_both_languages_with_the_same_facts():
    for key, phrase in catalog().items():
        assert {"en", "ja"} <= set(phrase) <= {"en", "ja", "en_one", "ja_one", "easy", "easy_one"}, key
        assert facts_in(phrase["en"]) - {"n"} == facts_in(phrase["ja"]) - {"n"}, key


def test_every_key_spelled_out_in_the_code_exists():
    calls = r"\b(?:say|plain|Problem|Malformed|Forbidden|Missing|Announcement|Term)\(\s*"
    used = set(re.findall(calls + r"""["']([\w.]*\w)["']\s*[,)]""", SOURCE))
    assert len(used) > 200
    assert used - set(catalog()) == set()


def test_terms_get_furigana_but_names_stay_plain_text():
    say = Voice("ja", {Player("p1"): "<b>猫"}, html=True)
    said = say("kuku21.event.jester_received", who=Player("p1"))
    assert said == '<bdi translate="no">&lt;b&gt;猫</bdi>が<ruby>道化師<rt>どうけし</rt></ruby>を受け取った。'


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("配る：くまさんに、", "配る：<nobr>くまさん</nobr>に、"),
        ("いつでも「クク」。", "いつでも<nobr>「クク」。</nobr>"),
        ("シャイなくまさん", "<nobr>シャイな<wbr>くまさん</nobr>"),
        ("横向きに。", "<nobr><ruby>横向<rt>よこむ</rt></ruby>き</nobr>に。"),
        ("アウト。場に1枚。", "<nobr>アウト。</nobr><wbr><nobr><ruby>場<rt>ば</rt></ruby>に</nobr><nobr>1枚。</nobr>"),
        ("1枚伏せる。", "1<ruby>枚伏<rt>まいふ</rt></ruby>せる。"),
        ("カードを見る", "カードを見る"),
    ],
)
def test_a_line_never_breaks_inside_a_term_of_a_sentence(text, marked):
    assert with_furigana(text) == marked


def test_a_term_kept_whole_is_still_plain_when_spoken_or_in_an_attribute():
    say, honey = Voice("ja", html=True), Term("shy_bear.card.honey")
    said = say("shy_bear.aloud.miss", card=honey)
    assert "<nobr>はちみつ</nobr>" in said
    assert Line("", spoken=said).aloud == say.plain("shy_bear.aloud.miss", card=honey) == "はちみつ、はずれ。"


def test_an_easy_form_has_no_kanji_and_asks_for_no_new_facts():
    for key, phrase in catalog().items():
        for easy in (phrase[form] for form in ("easy", "easy_one") if form in phrase):
            assert not re.search("[一-鿿]", easy), key
            assert facts_in(easy) <= facts_in(phrase["ja"]) | {"n"}, key


def test_easy_japanese_keeps_katakana_and_names():
    said = Voice("ja-easy", {Player("p1"): "ケン"})("name.taken", who=Player("p1"))
    assert said.startswith("ケンは もう いるよ")
    assert Voice("ja-easy")("menu.title") == "メニュー"
