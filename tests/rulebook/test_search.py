import json
import tomllib
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.commands.ask import ask
from companion.rulebook import books, cards, rulings, topics
from companion.rulebook.rulings import _folders, _ruling
from companion.rulebook.search import Scene, look_up, sources
from companion.rulebook.search.index import file_of, fingerprint, index, learn
from companion.rulebook.search.lexicon import Lexicon
from companion.rulebook.search.spelling import fold, in_kana, stem, units
from tests.benchmark.lookup import SETS, accuracy, load

GAMES = ["kuku21", "shy_bear"]
SNAP_RULINGS = """
[[ruling]]
id = "snap.slap"
basis = "reading"
title = { en = "Slapping", ja = "たたく" }
answer = [{ en = "Slap the pile when two cards match.", ja = "同じカードが続いたら、山をたたきます。" }]
[[ruling]]
id = "snap.win"
basis = "reading"
title = { en = "Winning", ja = "勝ち" }
answer = [{ en = "Whoever has every card wins.", ja = "カードを全部集めた人の勝ちです。" }]
"""


def first(question, game=None):
    return next(iter(found(question, game)), None)


def found(question, game=None):
    return look_up(question, game).ids


@pytest.mark.parametrize("game", GAMES)
def test_the_stored_model_was_fitted_to_todays_examples(game):
    assert file_of(game).is_file()
    assert index(game).fingerprint == fingerprint(game), "Run `python -m companion.rulebook.search`."


def test_the_models_are_small_enough_for_the_pocket_edition():
    assert sum(len(file_of(game).read_bytes()) for game in GAMES) < 1_100_000


@pytest.mark.parametrize(
    ("name", "with_game", "least"),
    [
        ("questions", True, (0.98, 1, 1)),
        ("questions", False, (0.90, 0.96, 0.85)),
        ("questions-hard", True, (0.93, 0.98, 0.90)),
        ("questions-app", True, (0.90, 0.96, 0.85)),
    ],
)
def test_sample_questions_meet_the_targets(name, with_game, least):
    score = accuracy(load(name), with_game=with_game)
    assert all(score[mark] >= low for mark, low in zip(("first", "top_three", "declined"), least, strict=True)), score


def test_no_scored_question_is_among_the_examples():
    def spelt(game, question):
        return game, "".join(units(in_kana(fold(question))))

    taught = {spelt(game, example.question) for game in GAMES for example in sources.examples(game)}
    titles = {spelt(r.game, r.title(lang)) for r in rulings().values() for lang in ("en", "ja")}
    for name in SETS:
        # A title cannot be left out of the examples, so a held-out question must not be one.
        forbidden = taught if "held-out" in name else taught - titles
        assert [q["q"] for q in load(name) if spelt(q["game"], q["q"]) in forbidden] == [], name


@pytest.mark.parametrize(
    ("question", "game", "id"),
    [
        ("do i get another go if i guess their card right", "shy_bear", "bear.ask.hit"),
        ("チップの数が合わない", "kuku21", "kuku.mistake"),
        ("1ゲーム何分くらい？", "kuku21", "kuku.box"),
        ("paid my last chip am i dead", "kuku21", "kuku.cannot_pay"),
        ("could i bluff that i have the human", "kuku21", "kuku.bluff"),
        ("i tapped the wrong person", "shy_bear", "app.undo"),
        ("may someone join in the middle of a set?", "kuku21", "kuku.come_and_go"),
        ("how do I add her?", "kuku21", "app.come_and_go"),
        # A card in passing, a card or an edition ruled out, and a worry that a rule settles.
        ("Jo had the owl earlier. What if the deck runs out?", "kuku21", "kuku.reshuffle"),
        ("not the horse, the human came off the deck", "kuku21", "kuku.human.deck"),
        ("はちみつじゃなくてりんごの効果は？", "shy_bear", "bear.apple"),
        ("解放ルールじゃなくて、くりは自分から公開できる？", "shy_bear", "bear.edition.original"),
        ("oh no, i drew the lovers, did we do it wrong", "kuku21", "kuku.lovers.deck"),
    ],
)
def test_answers_that_once_misled_a_table(question, game, id):
    assert first(question, game) == id


@pytest.mark.parametrize(
    ("question", "name", "game", "id"),
    [
        ("{} lost in round 2, how much?", "Owl", "kuku21", "kuku.penalty"),
        ("{}が交換してって言ってきた、断れる？", "ねこ", "kuku21", "kuku.turn"),
        ("なんで{}ちゃんは9枚なの", "ネコ", "kuku21", "table.holding"),
        ("is it {}'s turn", "Honey", "shy_bear", "table.turn"),
        ("i asked {} and missed", "Honey", "shy_bear", "bear.ask.miss"),
    ],
)
def test_a_players_name_is_a_person(question, name, game, id):
    def ask_about(who):
        return look_up(question.format(who), game, Scene({"p1": "Aki", "p2": who}, has_game=True))

    assert ask_about(name) == ask_about("Zed")
    assert (ask_about(name).ids[0], ask_about(name).who) == (id, ["p2"])


@pytest.mark.parametrize(
    "question",
    ["Owl", "can the Owl refuse", "山からねこを引いた", "ねこの効果は", "あきらめて帰りたい", "12の効果", "a(b"],
)
def test_a_name_is_not_found_where_no_person_could_stand(question):
    scene = Scene({"p1": "Owl", "p2": "ねこ", "p3": "あき", "p4": "12", "p5": "A", "p6": "(b)"})
    assert look_up(question, "kuku21", scene) == look_up(question, "kuku21")


def test_what_has_just_happened_breaks_a_tie_and_nothing_more():
    def after(ruling, question):
        return look_up(question, "kuku21", Scene({}, just_applied=[ruling])).ids[0]

    assert [after(id, "human?") for id in ("kuku.human.deck", "kuku.human.asked")] == [
        "kuku.human.deck",
        "kuku.human.asked",
    ]
    assert after("kuku.human.deck", "i asked someone and they refused with the human") == "kuku.human.asked"


def test_close_readings_are_a_choice_and_a_plain_question_is_not():
    either = look_up("who goes first")
    assert either.is_close
    assert {rulings()[id].game for id in either.ids[:2]} == {"kuku21", "shy_bear"}
    assert not look_up("dealer drew the cat").is_close
    output = CliRunner().invoke(ask, ["who goes first"]).output
    assert "Which fits?" in output
    assert all(rulings()[id].answer("en") in output for id in either.ids[:2])


def test_a_game_with_one_file_of_rulings_and_no_model_is_learnt_when_first_asked(tmp_path, monkeypatch):
    (tmp_path / "rulebook").mkdir()
    (tmp_path / "rulebook" / "rulings-game.toml").write_text(SNAP_RULINGS, encoding="utf-8")
    snap = {entry["id"]: entry for entry in tomllib.loads(SNAP_RULINGS)["ruling"]}
    own = {id: _ruling(books()["kuku21"], "game", **entry) for id, entry in snap.items()}
    monkeypatch.setattr(sources, "rulings", lambda: own)
    monkeypatch.setitem(_folders, "kuku21", tmp_path)
    learnt = learn("kuku21")

    def best(question):
        chances, _ = learnt.model.judge(learnt.reader.clues(question))
        return max(chances, key=chances.get)

    assert best("when do i slap the pile") == best("いつ山をたたくの") == "snap.slap"
    assert best("how do you win") == best("どうなったら勝ち？") == "snap.win"
    assert best("where can i buy it") == sources.NOT_COVERED


@pytest.mark.parametrize("game", GAMES)
def test_every_ruling_has_examples_in_both_languages_and_no_example_cites_another_id(game):
    counts = Counter((id, example.question.isascii()) for example in sources.examples(game) for id in example.ids)
    ids = {ruling.id for ruling in rulings().values() if ruling.game == game} | {sources.NOT_COVERED}
    ids |= {*topics(), "table.turn", "table.in", "table.holding"}
    assert {id for id, _ in counts} == ids | {sources.UNCHANGED}
    assert not [(id, latin) for id in ids for latin in (True, False) if counts[id, latin] < 8]


def test_a_title_finds_its_ruling():
    titles = [(ruling, ruling.title(lang)) for ruling in rulings().values() for lang in ("en", "ja")]
    assert not [title for ruling, title in titles if ruling.id not in found(title, ruling.game)[:2]]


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
    assert first("12人で遊べる？", "kuku21") in {"kuku.setup", "kuku.box"}
    assert first("12の効果は？", "kuku21") == "kuku.ceremony.claim"


def test_a_question_that_fits_both_games_finds_both():
    assert {rulings()[id].game for id in found("何人で遊べますか")[:3]} == set(GAMES)


@pytest.mark.parametrize(
    "question", ["猫のぬいぐるみはどこで買える？", "what do owls eat in the wild", "りんごジャムのレシピ"]
)
def test_naming_a_card_does_not_make_a_question_covered(question):
    assert found(question) == []


@pytest.mark.parametrize("game", GAMES)
def test_no_off_topic_term_hides_in_everyday_words(game):
    """A term such as ウノ would be found in every 払うの, and "theme" in every "them"."""
    lexicon = Lexicon.of(sources.concepts(game))
    hidden = Counter()
    for example in sources.examples(game):
        if sources.NOT_COVERED not in example.ids:
            text = [stem(unit) for unit in units(fold(example.question))]
            hidden.update("".join(text[s.start : s.end]) for s in lexicon.spans(text) if "off_topic" in s.concepts)
    assert not [term for term, n in hidden.items() if n > 5]


@pytest.mark.parametrize("question", ["", " \n", "？？！…", "<script>alert(1)</script>", "\0\ud800", "🙂", "9" * 9000])
def test_nothing_to_read_finds_nothing(question):
    assert found(question) == []


def test_a_very_long_question_is_read_from_its_start():
    assert first("山札から猫を引いた。" * 50_000) == "kuku.cat.deck"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text() | st.text("猫山札くりのー12 #-nkacat<>"), st.sampled_from([None, *GAMES]))
def test_any_text_gets_at_most_five_distinct_rulings_of_the_game(question, game):
    ids = found(question, game)
    assert len(set(ids)) == len(ids) <= 5
    assert {rulings()[id].game for id in ids if id not in topics()} <= ({game} if game else set(GAMES))


def test_an_unknown_game_is_an_error():
    with pytest.raises(ValueError, match="chess"):
        look_up("cat", "chess")


def test_stems_join_tenses_and_keep_words_apart():
    assert {stem(word) for word in ("swap", "swaps", "swapped", "swapping")} == {"swap"}
    assert {stem(word) for word in ("take", "takes", "taking")} == {"take"}
    assert stem("notes") != stem("not")


def test_ask_prints_one_json_line_for_each_question():
    result = CliRunner().invoke(ask, ["--json", "--game", "kuku21", "--lang", "en", "山から猫", "", "good morning"])
    cat, empty, chat = map(json.loads, result.output.splitlines())
    ruling = rulings()["kuku.cat.deck"]
    assert cat["answers"][0] == {"id": ruling.id, "basis": "commentary", "text": ruling.answer("en")}
    assert empty == chat == {"answers": []}
    assert result.exit_code == 0


def test_ask_prints_help_with_the_app_for_the_game():
    def answer(game):
        output = CliRunner().invoke(ask, ["--json", "--game", game, "how do i edit an earlier entry"]).output
        return json.loads(output)["answers"][0]

    assert (answer("kuku21")["id"], answer("kuku21")["basis"]) == ("app.correct", "app")
    assert "Kuku21" in answer("kuku21")["text"] and "Kuku21" not in answer("shy_bear")["text"]
    assert (
        "“Read aloud”, under “Language and voice” in the menu"
        in CliRunner().invoke(ask, ["make it stop talking"]).output
    )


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


def test_ask_names_the_rule_that_an_exception_departs_from_and_links_the_source():
    output = CliRunner().invoke(ask, ["dealer drew the jester"]).output
    assert "An exception to: Jester (1): received in a swap [kuku.jester.received]" in output
    assert rulings()["kuku.jester.deck"].source.url in output
