import io
import re
import tokenize
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest

from companion.games import GAMES
from companion.rulebook import books, cards, guides, rulings

ROOT = Path(__file__).parents[2]
JAPANESE = re.compile(r"[ぁ-ヿ一-鿿]")
HARD_FOR_A_CHILD = re.compile("[一-鿿]|{")

# Links and refusals cite these for ever, so none may vanish or change its basis unnoticed.
PUBLIC_IDS = {
    "publisher": """
        kuku.box bear.box bear.tips
        kuku.setup kuku.turn kuku.jester.received bear.goal bear.setup bear.setup.two bear.setup.three
        bear.setup.four bear.turn bear.action_right bear.recover bear.hand_limit bear.ask bear.ask.hit bear.ask.miss
        bear.plaza bear.facing bear.guess bear.out bear.memory bear.edition.original bear.edition.liberation
        bear.swap bear.swap.targets bear.swap.sideways bear.grapes bear.grapes.shuffle bear.insect
        bear.insect.upright bear.acorn bear.acorn.last bear.chestnut bear.chestnut.who bear.honey bear.apple
    """,
    "commentary": """
        kuku.goal kuku.set kuku.round kuku.fee kuku.deck kuku.plain kuku.optional kuku.showdown kuku.tie
        kuku.mid_round_out kuku.penalty kuku.drop_out kuku.pot kuku.cannot_pay kuku.game_end kuku.jester.blocked
        kuku.jester.dealt kuku.jester.deck kuku.lovers.asked kuku.lovers.deck kuku.through.asked kuku.through.deck
        kuku.ceremony.claim kuku.ceremony.asked kuku.ceremony.safe kuku.cat.asked kuku.cat.deck kuku.human.asked
        kuku.human.deck kuku.owl.call kuku.owl.asked kuku.owl.interrupt
    """,
    "reading": """
        kuku.length kuku.tips kuku.bluff
        kuku.dealer kuku.reshuffle kuku.lone kuku.all_out kuku.come_and_go kuku.mistake kuku.options
        kuku.jester.both kuku.through.own_turn kuku.ceremony.payers kuku.cat.origin kuku.owl.deck bear.ask.reach
        bear.ask.bluff bear.guess.wrong bear.last_player bear.choice bear.mistake bear.options
    """,
    "errata": """
        bear.errata
    """,
}

# Rulings on someone else's word that have a clause of ours, and a few words from that clause.
OUR_CLAUSES = {
    "kuku.setup": "first dealer",
    "kuku.box": "Change one",
    "kuku.goal": "share the win",
    "kuku.deck": "dealer is already out",
    "kuku.tie": "whole penalty",
    "kuku.mid_round_out": "skips",
    "kuku.penalty": "the moment",
    "kuku.cannot_pay": "Hand over",
    "kuku.jester.received": "plays on",
    "kuku.cat.deck": "no swap",
    "kuku.owl.call": "swapping stops",
    "bear.turn": "cannot pass",
    "bear.ask.miss": "upright",
    "bear.out": "are finished",
    "bear.memory": "no notes",
    "bear.edition.liberation": "belongs to",
    "bear.swap": "no effect",
    "bear.swap.targets": "in front of you",
    "bear.grapes": "one each from two",
    "bear.acorn.last": "next turn",
    "bear.chestnut": "sideways",
    "bear.honey": "nothing moves",
}

RULINGS = list(rulings().values())
CARDS = [card for deck in cards().values() for card in deck.values()]
STEPS = [step for guide in guides().values() for section in guide.sections for step in section.steps]
PICTURES = [card.picture for card in CARDS] + [
    "shy_bear/cards/bear.svg",
    "kuku21/cards/deck.svg",
    "kuku21/cards/chips.svg",
    "icon.svg",
]


def assert_bilingual(text):
    assert re.search("[A-Za-z]{2}", text("en")), text
    assert JAPANESE.search(text("ja")), text
    assert text("en") != text("ja")


def every_table(game):
    choices = {name: option.values or [option.default] for name, option in books()[game].options.items()}
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


def all_passages(ruling):
    return ruling.answer_passages() + ruling.detail_passages() + ((ruling.example,) if ruling.example else ())


def cited_ids(text):
    """Ids as written. One finished by a placeholder keeps its last dot: `bear.edition.`."""
    found = re.findall(r"(?<![\w.-])(?:kuku|bear)(?:\.[a-z_]+\b)+(?:\.(?=[{*]))?", text)
    return {name for name in found if not re.search(r"\.(svg|png|css|js|jsonl?|html|md|py|toml|txt)$", name)}


def prose_of(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        return text
    # Strings and comments only: `bear.start(...)` is code.
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    return "\n".join(
        token.string + ("{" if tokenize.tok_name[token.type] == "FSTRING_MIDDLE" else "")
        for token in tokens
        if tokenize.tok_name[token.type] in {"STRING", "COMMENT", "FSTRING_MIDDLE"}
    )


def exists(name):
    return any(known.startswith(name) for known in rulings()) if name.endswith(".") else name in rulings()


def test_the_ids_and_their_bases_are_the_public_ones():
    public = {name: basis for basis, names in PUBLIC_IDS.items() for name in names.split()}
    assert {ruling.id: ruling.basis for ruling in RULINGS} == public


@pytest.mark.parametrize("ruling", RULINGS, ids=lambda ruling: ruling.id)
def test_a_ruling_is_complete(ruling):
    assert ruling.answer_passages({}) and ruling.detail_passages({})
    for text in [ruling.title, ruling.source.name, ruling.source.note, *(p.text for p in all_passages(ruling))]:
        assert_bilingual(text)
    assert ruling.related and ruling.id not in ruling.related
    assert {rulings()[name].game for name in ruling.related} == {ruling.game}


def test_an_answer_stands_without_its_title_and_says_no_yes_or_no():
    opening = re.compile(r"(Yes|No|It|They|Both|That)\b|はい|いいえ|その|それ")
    for ruling in RULINGS:
        for table, lang in product(every_table(ruling.game), ("en", "ja")):
            assert not opening.match(ruling.answer(lang, table)), ruling.id


@pytest.mark.parametrize(
    ("name", "en", "ja"),
    [
        ("kuku.cannot_pay", "paying your last chip in full leaves you in", "足りないときだけ"),
        ("kuku.game_end", "owes more chips than they have", "足りなくて払えない"),
        ("kuku.penalty", "only if you cannot pay", "払えば"),
        ("kuku.drop_out", "round 4 or later", "4ラウンド目から"),
        ("kuku.optional", "When another player asks", "申し込まれたとき"),
        ("kuku.mid_round_out", "two or more are left", "2人以上"),
        ("kuku.owl.call", "not when asked to swap", "申し込まれたとき"),
        ("bear.recover", "fewer than two", "1枚以下"),
        ("bear.out", "Acorn", "どんぐり"),
        ("bear.guess", "with a card in hand", "手札があるか"),
    ],
)
def test_a_first_sentence_carries_its_condition(name, en, ja):
    assert en in rulings()[name].answer("en", {}).partition(". ")[0]
    assert ja in rulings()[name].answer("ja", {}).partition("。")[0]


def test_an_exception_departs_from_an_ordinary_rule_of_its_own_game():
    pairs = [(ruling, rulings()[ruling.exception_to]) for ruling in RULINGS if ruling.exception_to]
    assert len(pairs) > 20
    assert all(usual.game == ruling.game and not usual.exception_to for ruling, usual in pairs)


def test_every_source_but_our_own_reading_has_a_link():
    assert all(ruling.source.url for ruling in RULINGS if ruling.basis != "reading")


def test_a_child_can_read_every_ruling_that_a_refusal_names():
    named = {name for path in ROOT.glob("companion/games/*/legality.py") for name in cited_ids(prose_of(path))}
    assert len(named) > 40
    for name in named:
        for table in every_table(rulings()[name].game):
            assert not HARD_FOR_A_CHILD.search(rulings()[name].answer("ja-easy", table)), name


def test_a_child_can_read_the_whole_rulebook():
    texts = [text for card in CARDS for text in (card.name, card.effect, *(each.title for each in card.situations))]
    texts += [text for ruling in RULINGS for text in (ruling.title, ruling.question)]
    texts += [text for r in RULINGS if r.correction for text in (r.correction.before, r.correction.after)]
    texts += [passage.text for ruling in RULINGS for passage in all_passages(ruling)]
    texts += [passage.text for step in STEPS for passage in step.passages()]
    assert not {text for text in texts if HARD_FOR_A_CHILD.search(text("ja-easy"))}


def test_cards_and_guides_are_in_both_languages_and_cite_their_own_game():
    for card in CARDS:
        assert card.situations and all(situation.rulings for situation in card.situations)
        for text in [card.name, card.effect, *(situation.title for situation in card.situations)]:
            assert_bilingual(text)
    for guide in guides().values():
        for text in [guide.title, guide.intro, guide.credit, *(section.title for section in guide.sections)]:
            assert_bilingual(text)
    for step in STEPS:
        for passage in step.passages():
            assert_bilingual(passage.text)
    for citing in CARDS + STEPS:
        assert {rulings()[name].game for name in citing.rulings} == {citing.game}


def test_every_ruling_about_a_card_is_on_a_card():
    on_cards = {name for card in CARDS for name in card.rulings}
    assert {ruling.id for ruling in RULINGS if ruling.chapter == "cards"} <= on_cards


def test_every_id_cited_in_the_project_exists():
    paths = [
        ROOT / "README.md",
        *(p for folder in ("companion", "templates", "docs") for p in (ROOT / folder).rglob("*")),
    ]
    cited = {
        (name, str(path.relative_to(ROOT)))
        for path in paths
        if path.suffix in {".py", ".toml", ".html", ".md", ".txt", ".json"}
        for name in cited_ids(prose_of(path))
    }
    assert {name for name, _ in cited} >= set(rulings())
    assert sorted(citation for citation in cited if not exists(citation[0])) == []


def test_ids_are_told_from_file_names_and_catalog_keys():
    text = 'bear.svg shy_bear.ask kuku21.turn "kuku.cat.dekc" /rules/bear.honey. f"bear.edition.{edition}"'
    assert cited_ids(text) == {"kuku.cat.dekc", "bear.honey", "bear.edition."}
    assert [name for name in cited_ids(text) if not exists(name)] == ["kuku.cat.dekc"]


def test_what_is_said_for_one_value_of_an_option_is_said_for_all():
    parts = [(r.game, part()) for r in RULINGS for part in (r.answer_passages, r.detail_passages)]
    for game, passages in parts + [(step.game, step.passages()) for step in STEPS]:
        settings = {(p.when.option, p.when.value) for p in passages if p.when}
        assert settings == {(name, value) for name, _ in settings for value in books()[game].options[name].values}, (
            passages
        )


@pytest.mark.parametrize("game", books())
def test_every_table_gets_an_answer_and_every_option_changes_one(game):
    own = [ruling for ruling in RULINGS if ruling.game == game]
    for ruling, table in product(own, every_table(game)):
        passages = ruling.answer_passages(table)
        assert passages
        assert all(table[p.when.option] == p.when.value for p in passages if p.when)
    for name, option in books()[game].options.items():
        if name == "sets":  # The ruling on it reads the same for any number.
            continue
        values = option.values or [1, 999]
        assert any(len({r.answer("ja", {name: value}) for value in values}) == len(values) for r in own), name


@pytest.mark.parametrize("game", GAMES)
def test_the_options_are_those_of_the_referee(game):
    fields = msgspec.inspect.type_info(GAMES[game].options).fields
    assert {field.name: (field.default, set(getattr(field.type, "values", ()))) for field in fields} == {
        name: (option.default, set(option.values)) for name, option in books()[game].options.items()
    }


def test_a_table_gets_its_own_answer_and_a_lone_reader_the_alternatives():
    honey = rulings()["bear.honey"]
    assert honey.option == ("edition", "direction")
    assert "cannot show it" in honey.answer("en", {}) and "may also show it" not in honey.answer("en", {})
    revised = honey.answer("en", {"edition": "liberation"})
    assert "may also show it" in revised and "cannot show it" not in revised
    assert honey.answer("en").startswith(honey.answer("en", {}))
    assert re.search("Revised rules.*may also show it", honey.answer("en"))
    assert "1人30点" in rulings()["kuku.setup"].answer("ja", {"chips": 30})


def test_an_unknown_option_value_is_an_error_rather_than_half_an_answer():
    with pytest.raises(ValueError, match="edition"):
        rulings()["bear.honey"].answer("en", {"edition": "third"})


@pytest.mark.parametrize(("name", "words"), OUR_CLAUSES.items())
def test_our_clause_in_someone_elses_rule_is_marked(name, words):
    ruling = rulings()[name]
    passages = ruling.answer_passages({}) + ruling.detail_passages({})
    assert {passage.reading for passage in passages if words in passage.text("en")} == {True}
    assert not passages[0].reading


def test_plain_text_marks_our_reading_and_nothing_else():
    for ruling in RULINGS:
        passages = ruling.answer_passages()
        ours = [passage for passage in passages if passage.reading]
        assert ("our reading)" in ruling.answer("en")) == ("本アプリの解釈）" in ruling.answer("ja")) == bool(ours)
        if ruling.basis == "reading":
            assert all(passage.reading for passage in all_passages(ruling))
        else:
            # A mark claims one sentence, so a second would pass for the source's.
            assert all(passage.text("ja").count("。") == passage.text("en").count(".") == 1 for passage in ours)
    assert rulings()["kuku.goal"].answer("en") == (
        "The player with the most chips at the end wins. Players level at the top share the win (our reading)."
    )


def test_a_guide_step_that_cites_our_reading_marks_it():
    for step in STEPS:
        if any(rulings()[name].basis == "reading" for name in step.rulings):
            assert any(passage.reading for passage in step.passages({})), step.rulings


def test_the_errata_shows_what_changed():
    correction = rulings()["bear.errata"].correction
    for text in (correction.before, correction.after):
        assert_bilingual(text)
    for lang in ("en", "ja"):
        assert "回復行動" in correction.after(lang) and "回復行動" not in correction.before(lang)


@pytest.mark.parametrize("picture", PICTURES)
def test_a_picture_is_small_and_only_shapes(picture):
    data = (ROOT / "static" / picture).read_bytes()
    svg = ElementTree.fromstring(data)
    assert len(data) < 1200
    assert svg.get("viewBox") == "0 0 64 64"
    for element in svg.iter():
        assert element.tag.rpartition("}")[2] in {"svg", "g", "path", "circle", "ellipse", "rect"}
        assert "style" not in element.attrib
