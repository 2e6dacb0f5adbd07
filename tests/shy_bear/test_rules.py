"""Situations reasoned out from the rules: refusals, instructions, contradictions and slips."""

import pytest

from companion.games import codec
from companion.games.interface import Contradiction, Illegal, Malformed
from companion.games.shy_bear import SHY_BEAR, Spot, food_candidates, slips, whereabouts
from companion.screens.shy_bear.narrator import NARRATOR, tell_slip
from companion.words.phrases import catalog
from companion.words.voice import LANGUAGES, Voice
from tests.shy_bear.real_table import CARDS, OPTIONS, play, start
from tests.shy_bear.shorthand import hit, look, miss, opened, recover, reveal, right, swap, wrong


def parsed(move):
    return codec.parse_move(SHY_BEAR, move)


FOUR, THREE, TWO = start("ABCD"), start("ABC"), start("AB")
REACHING = start("ABCD", questions_reach="hand_and_known")
A_HAS_NO_HAND = play(THREE, miss("A", "B", "apple"), hit("B", "A", "salmon"))
D_IS_OUT = play(FOUR, hit("A", "D", "salmon"), hit("B", "D", "walnut"))
LAST_CHANCE = play(FOUR, hit("A", "D", "acorn"), hit("B", "D", "salmon"), miss("C", "A", "walnut"))
GRAPES = play(FOUR, miss("A", "B", "apple"), reveal("B", "grapes"))
INSECT = play(THREE, reveal("A", "insect"))
OPENING = play(FOUR, wrong("A", "apple"))
PASSING = play(
    start("AB", edition="liberation"),
    *[miss("A", "B", "apple"), miss("B", "A", "apple"), miss("A", "B", "honey"), reveal("B", "chestnut")],
)
NO_SWAP_CARDS = play(THREE, hit("A", "B", "salmon"), hit("B", "C", "walnut"), hit("C", "A", "strawberry"))

REFUSALS = {
    "over": (play(FOUR, {"do": "end"}), {"do": "end"}, None),
    "turn": (FOUR, miss("B", "A", "apple"), "bear.turn"),
    "out": (D_IS_OUT, right("D", "apple"), "bear.out"),
    "last_chance": (LAST_CHANCE, reveal("D", "grapes"), "bear.acorn.last"),
    "no_hand": (play(A_HAS_NO_HAND, miss("C", "B", "apple")), swap("A", table=1), "bear.action_right"),
    "face_up": (LAST_CHANCE, right("D", "acorn"), "bear.acorn"),
    "ask_self": (FOUR, miss("A", "A", "apple"), "bear.ask"),
    "hand_only": (FOUR, hit("A", "B", "apple") | {"from": "known"}, "bear.ask.reach"),
    "out_of_reach": (A_HAS_NO_HAND, miss("C", "A", "apple"), "bear.ask.reach"),
    "miss_from": (REACHING, miss("A", "B", "apple") | {"from": "known"}, "bear.ask.miss"),
    "none_hand": (play(A_HAS_NO_HAND, reveal("C", "grapes")), look("C", hands=["A"]), "bear.grapes"),
    "none_known": (REACHING, hit("A", "B", "apple") | {"from": "known"}, "bear.ask.reach"),
    "none_unknown": (play(A_HAS_NO_HAND, miss("C", "B", "apple")), recover("A", "unknown"), "bear.recover"),
    "no_spare": (play(FOUR, miss("A", "B", "apple")), swap("B", table=1), "bear.swap.targets"),
    "one_there": (INSECT, look("A", places=[{"table": 1}] * 2), "bear.insect"),
    "one_in_hand": (GRAPES, look("B", hands=["A", "A"]), "bear.grapes"),
    "nothing_face_down": (FOUR, swap("A", of="B", facing="known"), "bear.swap.targets"),
    "no_swap_card": (NO_SWAP_CARDS, swap("A", table=1), "bear.swap"),
    "not_a_swap_card": (THREE, swap("A", "honey", table=1), "bear.swap"),
    "swap_only": (FOUR, reveal("A", "salmon"), "bear.swap"),
    "hit_only": (FOUR, reveal("A", "acorn"), "bear.edition.original"),
    "hand_full": (TWO, recover("A", "unknown"), "bear.hand_limit"),
    "no_look": (FOUR, look("A", hands=[]), "bear.grapes"),
    "look_first": (INSECT, miss("B", "A", "apple"), "bear.insect"),
    "grapes_hands": (GRAPES, look("B", places=[]), "bear.grapes"),
    "insect_places": (INSECT, look("A", hands=["B"]), "bear.insect"),
    "no_pass": (FOUR, {"do": "pass", "facing": {}}, "bear.chestnut"),
    "pass_first": (PASSING, recover("A"), "bear.chestnut"),
    "pass_who": (PASSING, {"do": "pass", "facing": {"A": "known"}}, "bear.chestnut.who"),
    "no_open": (FOUR, opened("A", "honey", "apple"), "bear.guess.wrong"),
    "open_first": (OPENING, opened("B", "honey", "apple"), "bear.guess.wrong"),
    "open_twice": (OPENING, opened("A", "honey", "honey"), "bear.guess.wrong"),
    "open_count": (OPENING, opened("A", "honey"), "bear.guess.wrong"),
}


@pytest.mark.parametrize("key", REFUSALS)
def test_an_illegal_move_cites_its_ruling_in_words_even_when_forced(key):
    state, move, rule = REFUSALS[key]
    with pytest.raises(Illegal) as caught:
        play(state, move | {"force": True})
    assert (caught.value.key, caught.value.rule) == (f"shy_bear.illegal.{key}", rule)
    for lang in LANGUAGES:
        assert "shy_bear" not in Voice(lang).problem(caught.value)


@pytest.mark.parametrize(
    "move",
    [
        miss("A", "B", "acorns"),
        miss("A", "B", "apple") | {"hit": 1},
        miss("A", "B", "apple") | {"from": "unknown"},
        miss("A", 2, "apple"),
        swap("A"),
        swap("A", table=3),
        swap("A", table=True),
        swap("A", of="B"),
        swap("A", table=1, of="B", facing="known"),
        recover("A", "sideways"),
        look("A"),
        look("A", hands=["B", "C", "D"]),
        look("A", hands="B"),
        {"do": "pass", "facing": {"A": "hand"}},
        opened("A", "bear"),
    ],
)
def test_malformed_moves_are_rejected(move):
    with pytest.raises(Malformed):
        parsed(move)


DENIED = play(FOUR, miss("A", "D", "honey"))
CLASHES = {
    "denied": (DENIED, hit("B", "D", "honey"), (1,)),
    "denied_by_another": (
        play(
            THREE,
            *[miss("A", "B", "honey"), miss("B", "C", "apple"), miss("C", "A", "apple")],
            swap("A", of="B", facing="known"),
        ),
        hit("B", "A", "honey"),
        (1,),
    ),
    "swapped": (
        play(THREE, miss("A", "B", "honey"), swap("B", table=1), miss("C", "A", "apple"), swap("A", table=1)),
        hit("B", "A", "chestnut"),
        (2,),
    ),
    "swapped_named": (play(THREE, swap("A", "walnut", table=1)), right("B", "walnut"), (1,)),
    "guessed": (play(start("AB", wrong_guess="miss"), wrong("A", "apple")), right("B", "apple"), (1,)),
    "moves": (
        play(THREE, swap("A", "salmon", table=1), swap("B", "walnut", table=2), hit("C", "A", "strawberry")),
        swap("A", table=1),
        (1, 2, 3),
    ),
}


@pytest.mark.parametrize("key", CLASHES)
def test_a_contradiction_is_offered_like_any_move_and_then_explained(key):
    state, move, blamed = CLASHES[key]
    assert parsed(move) in SHY_BEAR.legal_moves(state)
    with pytest.raises(Contradiction) as caught:
        play(state, move)
    assert (caught.value.key, caught.value.conflicts_with) == (f"shy_bear.contradiction.{key}", blamed)
    for lang in LANGUAGES:
        assert str(blamed[-1]) in Voice(lang).problem(caught.value)


def test_a_denial_is_quoted():
    with pytest.raises(Contradiction) as caught:
        play(DENIED, hit("B", "D", "honey"))
    assert Voice("en").problem(caught.value) == "D said they had no Honey on move 1, and cannot have got it since."


def test_the_shortest_explanation_wins_over_an_earlier_longer_one():
    # Three denials show that A has no swap card. So do the last denial and the opening of the other two cards.
    state = play(
        start("ABCD", "B"),
        *[miss("B", "A", "salmon"), miss("C", "A", "walnut"), miss("D", "A", "strawberry"), hit("A", "B", "acorn")],
        *[recover("B"), wrong("C", "apple"), opened("C", "salmon", "walnut"), miss("D", "B", "honey")],
    )
    with pytest.raises(Contradiction) as caught:
        play(state, swap("A", of="D", facing="known"))
    assert caught.value.conflicts_with == (3, 7)


def test_forcing_forgets_hidden_cards_only_when_it_must():
    state = play(THREE, swap("A", "walnut", table=1), hit("B", "A", "salmon"), miss("C", "B", "honey"))
    assert food_candidates(play(state, hit("A", "C", "acorn") | {"force": True})) == (*CARDS[2:5], *CARDS[6:])
    assert food_candidates(play(state, hit("A", "B", "honey") | {"force": True})) == (*CARDS[1:7], "apple")


def test_a_forced_move_that_still_fits_nothing_is_forgotten_too():
    state = play(
        start("ABCD", edition="liberation"),
        *[wrong("A", "honey"), opened("A", *CARDS[:2]), wrong("B", "honey"), opened("B", *CARDS[2:4])],
        *[wrong("C", "honey"), opened("C", "insect", "chestnut"), reveal("D", "honey"), reveal("D", "acorn")],
    )
    with pytest.raises(Contradiction):
        play(state, wrong("D", "apple"))
    assert food_candidates(play(state, wrong("D", "apple") | {"force": True})) == ("apple",)


def told(state, move):
    lines = NARRATOR.tell(SHY_BEAR.play(state, parsed(move)).events, Voice("en"))
    return [(line.text, line.rule) for line in lines if line.todo]


@pytest.mark.parametrize(
    ("direction", "arrows"), [("clockwise", "A → C → D → A"), ("counter_clockwise", "A → D → C → A")]
)
def test_honey_says_who_passes_to_whom(direction, arrows):
    assert told(start("ABCD", direction=direction), hit("A", "B", "honey")) == [
        ("B puts Honey in the plaza.", "bear.plaza"),
        (f"Each passes a card: {arrows}", "bear.honey"),
    ]


def test_chestnut_says_who_passes_which_card():
    events = SHY_BEAR.play(PASSING, parsed({"do": "pass", "facing": {"A": "known", "B": "unknown"}})).events
    lines = NARRATOR.tell(events, Voice("en"))
    assert [line.text for line in lines if line.todo] == [
        "Each passes a face-down card: A ⇄ B",
        "A: the upright one.",
        "B: the sideways one.",
        "Lay the one you get sideways, unseen.",
    ]
    assert lines[0].spoken == "Pass one face-down card: A to B and B to A."


def test_someone_who_looks_at_a_card_in_front_of_them_looks_at_their_own():
    looking = play(start("AB"), reveal("A", "insect"))
    places = [{"of": "A", "facing": "unknown"}, {"of": "B", "facing": "unknown"}]
    assert [text for text, _ in told(looking, look("A", places=places))][:2] == [
        "A looks at their own sideways card.",
        "A looks at B’s sideways card.",
    ]


def test_a_miss_on_the_last_chance_lays_nothing_down():
    assert told(LAST_CHANCE, miss("D", "A", "apple")) == [("D puts Acorn in the plaza.", "bear.acorn.last")]


def test_slips_are_what_the_log_already_told():
    state = play(
        THREE, miss("A", "B", "honey"), swap("B", "walnut", table=1), miss("C", "A", "apple"), swap("A", table=1)
    )
    assert whereabouts(state)["walnut"] == {Spot("hand", "A")}
    moves = [hit("B", "A", "walnut"), miss("B", "C", "walnut"), wrong("B", "walnut"), miss("B", "C", "honey")]
    found = [slips(state, parsed(move)) for move in [*moves, wrong("B", "honey")]]
    assert [[slip.kind for slip in each] for each in found] == [["sure_hit"], ["sure_miss"], ["ruled_out"], [], []]
    for [slip] in found[:3]:
        assert "Walnut" in tell_slip(slip, Voice("en"))
        assert "くるみ" in tell_slip(slip, Voice("ja"))


def test_the_standing_keeps_the_candidates_back_until_the_end():
    state = play(THREE, swap("A", table=1))
    assert "Honey" not in " ".join(NARRATOR.standing(SHY_BEAR.summary(state), Voice("en")))
    assert "Honey" in " ".join(NARRATOR.standing(SHY_BEAR.summary(play(state, {"do": "end"})), Voice("en")))


def test_every_option_and_refusal_is_in_the_catalog():
    phrases = {key: phrase for key, phrase in catalog().items() if key.startswith("shy_bear.")}
    assert SHY_BEAR.options.__struct_fields__ == tuple(OPTIONS)
    assert {f"shy_bear.option.{option}.{key}" for option in OPTIONS for key in ("title", *OPTIONS[option])} <= {
        *phrases
    }
    assert {key.rpartition(".")[2] for key in phrases if ".illegal." in key} == set(REFUSALS)
    assert all(phrase["en"] and phrase["ja"] for phrase in phrases.values())
