"""A name is one opaque piece of text."""

import unicodedata

import pytest
from grapheme import graphemes
from hypothesis import given
from hypothesis import strategies as st

from companion.games.interface import Malformed, Player
from companion.tables.names import checked_name, name_key, new_name
from companion.words.narrator import Line
from companion.words.short_names import shortened, width
from companion.words.voice import Voice

SCOTLAND, WALES = (
    f"🏴{''.join(chr(0xE0000 + ord(letter)) for letter in code)}\U000e007f" for code in ("gbsct", "gbwls")
)


def refusal(typed, *others):
    with pytest.raises(Malformed) as refused:
        new_name(typed, others)
    return refused.value.key


def short(columns, *names):
    return list(shortened({Player(f"p{n}"): name for n, name in enumerate(names)}, columns).values())


@pytest.mark.parametrize("typed", ["\u3164", "\u2800", "\uffa0 \u115f", "\ufe0f", "\u0301", "\u034f\u200b"])
def test_an_invisible_name_is_refused_as_new_but_an_old_record_may_hold_it(typed):
    assert refusal(typed) == "name.empty"
    assert checked_name(typed)


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        ("Ben\u200b", "Ben"),
        ("b\u2060en", "Ben"),
        ("Ben\u3164", "Ben"),
        ("Ben", "Ben\u200d"),
        ("Вen", "Ben"),
        ("Αnn", "Аnn"),
        ("力ナ", "カナ"),
        ("❤\ufe0f", "❤"),
    ],
)
def test_a_look_alike_is_refused_as_new_but_stays_a_separate_person_in_old_data(typed, other):
    assert refusal(typed, "Zoe", other) == "name.looks_like"
    assert name_key(typed) != name_key(other)


def test_real_names_that_are_merely_close_are_all_welcome():
    names = ["Ian", "lan", "Amy", "Arny", "Zoe", "Zoë", "はな", "ハナ", "ばな", "👨‍👩‍👧", "علی\u200cرضا", "Nguyễn"]
    names += [SCOTLAND, WALES, "น้ำ", "葛\U000e0100城"]
    assert [new_name(name, names) for name in names] == names


def test_a_flood_of_marks_is_never_normalised(monkeypatch):
    assert refusal("a" + "\u0301\u0316" * 10) == "name.control"
    flood = "a" + "\u0301\u0316" * 24_000
    with monkeypatch.context() as patch:
        patch.delattr(unicodedata, "normalize")
        found = refusal(flood, "Ben"), name_key(flood)
    assert found == ("name.too_long", flood)


def test_names_are_isolated_on_screens_and_left_as_typed_elsewhere():
    sarah, names = Player("p1"), {Player("p1"): "שרה", Player("p2"): "Rose"}
    say = Voice("en", names, html=True)
    assert say.join(names, " → ") == '<bdi translate="no">שרה</bdi> → <bdi translate="no">Rose</bdi>'
    assert say.plain.join(names, " → ") == "\u2068שרה\u2069 → Rose"
    assert Voice("en", names).join(names, " → ") == "שרה → Rose"
    assert say.name(sarah) == "שרה"


def test_a_spoken_line_pronounces_terms_but_not_names():
    say = Voice("ja", {Player("p1"): '猫"<ruby>'}, html=True)
    line = Line("", spoken=say.join([Player("p1"), say("kuku21.card.cat")], "、"))
    assert line.aloud == '猫"<ruby>、ねこ'


def test_a_cut_keeps_flags_whole_and_shows_where_two_names_differ():
    assert short(14, "Christopher🇯🇵🇺🇸") == ["Christopher…"]
    assert short(8, "Chris🇯🇵🇺🇸") == ["Chris…"]
    assert short(14, "Christopher Montgomery", "Christopher Mortimer") == ["Christo…Montgo", "Christo…Mortim"]
    assert short(10, "さくらこおばあちゃん", "さくらこおねえちゃん") == ["さく…ばあ", "さく…ねえ"]


PIECES = st.sampled_from(["Christopher", "さくらこ", " ", "a", "1", "…", "🇯🇵", "👨‍👩‍👧", "e\u0301", SCOTLAND])


@given(st.lists(st.lists(PIECES, min_size=1, max_size=6).map("".join), unique=True, max_size=12), st.integers(6, 14))
def test_short_names_are_distinct_and_made_of_whole_letters(names, columns):
    cuts = short(columns, *names)
    assert len(set(cuts)) == len(names)
    for name, cut in zip(names, cuts, strict=True):
        assert set(graphemes(cut)) <= {*graphemes(name), *"…0123456789"}
        assert cut == name or sum(min(2, width(letter)) for letter in graphemes(cut.replace("e\u0301", "e"))) <= columns
