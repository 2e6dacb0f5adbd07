import json
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.commands.ask import ask
from companion.rulebook import books, cards, rulings
from companion.rulebook.search import look_up, sources
from companion.rulebook.search.lexicon import Lexicon
from companion.rulebook.search.spelling import fold, stem, units
from tests.benchmark.lookup import QUESTIONS, accuracy, load

GAMES = list(books())


def first(question, game=None):
    return next(iter(look_up(question, game)), None)


@pytest.mark.parametrize("with_game", [True, False])
def test_sample_questions_meet_the_targets(with_game):
    score = accuracy(load(QUESTIONS), with_game=with_game)
    assert score["first"] >= 0.85
    assert score["top_three"] >= 0.95
    assert score["declined"] >= 0.80


def test_sample_questions_are_not_among_the_examples():
    taught = {(game, *units(fold(example.question))) for game in GAMES for example in sources.examples(game)}
    titles = {(r.game, *units(fold(r.title(lang)))) for r in rulings().values() for lang in ("en", "ja")}
    samples = {(q["game"], *units(fold(q["q"]))) for q in load(QUESTIONS)}
    assert not samples & (taught - titles)


@pytest.mark.parametrize("game", GAMES)
def test_every_ruling_has_examples_in_both_languages_and_no_example_cites_another_id(game):
    counts = Counter((id, example.question.isascii()) for example in sources.examples(game) for id in example.ids)
    ids = {ruling.id for ruling in rulings().values() if ruling.game == game} | {sources.NOT_COVERED}
    assert {id for id, _ in counts} == ids
    assert not [(id, latin) for id in ids for latin in (True, False) if counts[id, latin] < 8]


def test_a_title_finds_its_ruling():
    titles = [(ruling, ruling.title(lang)) for ruling in rulings().values() for lang in ("en", "ja")]
    assert not [title for ruling, title in titles if ruling.id not in look_up(title, ruling.game)[:2]]


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("game", GAMES)
def test_a_card_name_finds_one_of_its_rulings(game, lang):
    for card in cards()[game].values():
        assert first(card.name(lang), game) in card.rulings, card.slug


@pytest.mark.parametrize(
    "question",
    [
        "親が山から猫ひいたらどうなんの",
        "おやがやまからねこひいた",
        "ﾔﾏﾌﾀﾞｶﾗﾈｺ",
        "１８　山札",
        "yamafuda kara neko wo hiita",
        "yamafudakaranekohiita",
        "DEALER DREW THE KITTY",
        "cat from the dekc",
        "<b>猫</b>&nbsp;山札",
    ],
)
def test_any_spelling_finds_the_same_ruling(question):
    assert first(question) == first(question, "kuku21") == "kuku.cat.deck"


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("ふく", "kuku.owl."),
        ("ねk", "kuku.cat."),
        ("式", "kuku.ceremony."),
        ("しきでん", "kuku.ceremony."),
        ("what does the ow", "kuku.owl."),
        ("どんぐ", "bear.acorn"),
        ("how does hon", "bear.honey"),
    ],
)
def test_a_half_typed_or_mistyped_name_is_understood(question, topic):
    assert first(question).startswith(topic)


def test_a_number_of_players_is_not_a_card():
    assert first("12人で遊べる？", "kuku21") == "kuku.setup"
    assert first("12の効果は？", "kuku21") == "kuku.ceremony.claim"


def test_a_question_that_fits_both_games_finds_both():
    assert set(look_up("何人で遊べますか")[:2]) == {"kuku.setup", "bear.setup"}


@pytest.mark.parametrize(
    "question", ["猫のぬいぐるみはどこで買える？", "best strategy with the owl", "りんごジャムのレシピ"]
)
def test_naming_a_card_does_not_make_a_question_covered(question):
    assert look_up(question) == []


@pytest.mark.parametrize("game", GAMES)
def test_no_off_topic_term_hides_in_everyday_words(game):
    """A term such as ウノ would be found in every 払うの, and "theme" in every "them"."""
    lexicon = Lexicon(sources.concepts(game))
    found = Counter()
    for example in sources.examples(game):
        if sources.NOT_COVERED not in example.ids:
            text = [stem(unit) for unit in units(fold(example.question))]
            found.update("".join(text[s.start : s.end]) for s in lexicon.spans(text) if "off_topic" in s.concepts)
    assert not [term for term, n in found.items() if n > 3]


@pytest.mark.parametrize("question", ["", " \n", "？？！…", "<script>alert(1)</script>", "\0\ud800", "🙂", "9" * 9000])
def test_nothing_to_read_finds_nothing(question):
    assert look_up(question) == []


def test_a_very_long_question_is_read_from_its_start():
    assert first("山札から猫を引いた。" * 50_000) == "kuku.cat.deck"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text() | st.text("猫山札くりのー12 #-nkacat<>"), st.sampled_from([None, *GAMES]))
def test_any_text_gets_at_most_five_distinct_rulings_of_the_game(question, game):
    found = look_up(question, game)
    assert len(set(found)) == len(found) <= 5
    assert {rulings()[id].game for id in found} <= ({game} if game else set(GAMES))


def test_an_unknown_game_is_an_error():
    with pytest.raises(ValueError, match="chess"):
        look_up("cat", "chess")


def test_stems_join_tenses_and_keep_words_apart():
    assert {stem(word) for word in ("swap", "swaps", "swapped", "swapping")} == {"swap"}
    assert {stem(word) for word in ("take", "takes", "taking")} == {"take"}
    assert stem("notes") != stem("not")


def test_ask_prints_one_json_line_for_each_question():
    result = CliRunner().invoke(ask, ["--json", "--game", "kuku21", "--lang", "en", "山から猫", "", "good morning"])
    found, empty, chat = map(json.loads, result.output.splitlines())
    ruling = rulings()["kuku.cat.deck"]
    assert found["answers"][0] == {"id": ruling.id, "basis": "commentary", "text": ruling.answer("en")}
    assert empty == chat == {"answers": []}
    assert result.exit_code == 0


@pytest.mark.parametrize(
    ("question", "terminal", "lang"),
    [("ﾈｺ ﾔﾏﾌﾀﾞ", "en_US", "ja"), ("drew the cat", "ja_JP", "en"), ("18 deck", "ja_JP", "ja"), ("18 deck", "C", "en")],
)
def test_ask_answers_in_the_language_of_the_question_or_else_the_terminal(question, terminal, lang):
    output = CliRunner().invoke(ask, [question], env={"LC_ALL": terminal}).output
    ruling = rulings()["kuku.cat.deck"]
    assert ruling.answer(lang) in output
    assert ruling.source.name(lang) in output


def test_ask_offers_the_cards_when_it_has_no_ruling():
    output = CliRunner().invoke(ask, ["--game", "shy_bear", "where can i buy it"]).output
    assert "No ruling" in output
    assert "Acorn" in output
    assert "Jester" not in output
