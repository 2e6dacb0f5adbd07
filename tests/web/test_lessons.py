"""The moments that a review opens with claim only what the log, the ending and a notebook prove."""

import re

import pytest

from companion.games.shy_bear.hindsight import Hindsight
from tests.shy_bear.real_table import EVERY_TABLE
from tests.shy_bear.test_notebook import Watched
from tests.support.device import text_of
from tests.support.night_tour import END, START_SET, outs
from tests.support.shy_bear_tour import ask
from tests.web.test_shy_bear import guess
from tests.web.test_shy_bear_notebook import mark, with_notebook

NAMES = ["Ana", "Ben", "Cho", "Dai"]


def moments(phone, game=1):
    phone.post(f"games/{game}/final")
    page = phone.get(f"games/{game}/").raise_for_status().text
    found = re.search(r'id="mattered".*?</ol>', page, re.S)
    return [text_of(each) for each in re.findall(r"<li>.*?</li>", found[0] if found else "", re.S)]


def test_a_guess_is_only_maybe_lucky_while_the_guessers_cards_are_unknown(device):
    ana = device().start_game(NAMES[:3], "shy_bear")
    ana.play(guess(1, "honey", True))
    (moment,) = moments(ana)
    assert moment.startswith("A lucky guess? Move 1")
    assert "From what the table saw, 9 cards were still possible." in moment


def test_a_notebook_proves_a_guess_lucky_but_only_once_the_ending_is_final(device):
    ana, ben = with_notebook(device)
    mark(ana, "salmon", "apple")
    ana.post("notes", notes="on")
    ana.play(guess(1, "honey", True))
    assert "9 cards were still possible" in text_of(ben.get("games/1/").text)
    ana.post("again")
    (moment,) = moments(ben)
    assert "Counting Ana’s own cards, 7 were still possible. So that was luck!" in moment


def test_the_cards_that_a_wrong_guesser_opens_count_for_their_guess(device):
    ana = device().start_game(NAMES[:3], "shy_bear")
    ana.play(guess(1, "honey", False), {"do": "open", "by": "p1", "cards": ["honey", "apple"]}, END)
    (moment,) = moments(ana)
    assert "7 were still possible. Ana’s own cards had already ruled out Honey." in moment


def test_a_guess_that_the_table_had_ruled_out_says_how_many_were_possible_too(device):
    ana = device().start_game(NAMES[:3], "shy_bear", wrong_guess="miss")
    ana.play(guess(1, "honey", False), guess(2, "honey", False), END)
    assert "8 cards were still possible. Honey had already been ruled out." in moments(ana)[-1]


def test_a_game_that_was_ended_at_once_has_no_moments(device):
    ana = device().start_game(NAMES[:2], "shy_bear")
    ana.play(END)
    assert moments(ana) == []


def test_the_first_move_at_which_the_food_could_be_known_and_a_sure_guess(device):
    ana = device().start_game(NAMES, "shy_bear")
    ana.play(ask(1, 2, "honey"), ask(2, 3, "honey"), ask(3, 4, "honey"), ask(4, 1, "honey"))
    ana.play(ask(1, 2, "salmon", True), {"do": "recover", "by": "p2", "facing": "known"}, ask(3, 2, "honey"))
    ana.play(guess(4, "honey", True))
    assert "A lucky guess?" in moments(ana)[-1]  # Ana may have laid the Honey down before she was asked.

    ana.start_game(NAMES, "shy_bear")
    ana.play(ask(1, 2, "salmon", True), ask(2, 1, "honey"), ask(3, 1, "walnut", True), ask(4, 3, "honey"))
    ana.play(ask(1, 4, "honey"), {"do": "recover", "by": "p2", "facing": "known"}, ask(3, 2, "honey"))
    ana.play({"do": "recover", "by": "p4", "facing": "known"}, {"do": "recover", "by": "p1", "facing": "known"})
    ana.play(ask(2, 4, "honey"), {"do": "recover", "by": "p3", "facing": "known"}, guess(4, "honey", True))
    knowable, sure = moments(ana)
    assert knowable.startswith("The food could be known Move 7")
    assert "Dai could now tell: it was Honey." in knowable
    assert "From what the table saw, only one card was left. It had to be Honey!" in sure


@pytest.mark.parametrize("seed", range(6))
def test_hindsight_never_claims_more_than_a_player_knew_and_is_exact_where_it_says_so(seed):
    game = Watched(seed, *EVERY_TABLE[seed * 15], slow=False)
    list(game.play(14))
    knew = game.notebook()
    some_marks = game.notebook(lambda: game.chance.random() < 0.8).marks
    for marks in ([], some_marks, knew.marks):
        claimed = Hindsight(knew.timeline, marks)
        for moves in range(len(game.table.moves) + 1):
            ruled_out = {card for card, at in knew.crossed.items() if at.move <= moves}
            foods = set(claimed.foods(moves))
            assert game.table.food in foods
            assert len(foods | ruled_out) == 9
            assert not (claimed.exact(moves) and foods & ruled_out)
    assert claimed.exact(len(game.table.moves))


def test_an_old_review_shows_no_tally_and_only_a_host_is_offered_delete(device):
    ana, ben = with_notebook(device)
    ana.play(guess(1, "honey", True))
    assert '<b class="i-trophy">' in ana.look()
    ana.post("games/1/final")
    hosts, players = (phone.get("games/1/").text for phone in (ana, ben))
    assert '<b class="i-trophy">' not in hosts
    assert ("games/1/delete" in hosts, "games/1/delete" in players) == (True, False)


def turn(do, *seats):
    return [{"do": do, "by": f"p{seat}"} for seat in seats]


def shown(*numbers):
    return {"do": "show", "cards": {f"p{seat}": number for seat, number in enumerate(numbers, 1)}}


SWAPPED = [*turn("ask", 2), *turn("accept", 3)]


@pytest.mark.parametrize(
    ("moves", "lesson"),
    [
        ([*turn("stay", 2, 3, 1), shown(2, 9, 10)], "Ana stayed on 2 and was out."),
        ([*turn("stay", 2, 3, 1), shown(12, 9, 10)], "Ana stayed on 12, the Ceremony."),
        ([*SWAPPED, *turn("ask", 3), *turn("accept", 1), *turn("stay", 1), shown(9, 4, 3)], "Cho had just got 9"),
        ([*SWAPPED, *turn("stay", 3, 1), shown(9, 2, 3)], None),  # Cho knew that Ben's was lower.
        ([*turn("stay", 2, 3, 1), shown(8, 9, 10)], None),
        ([*turn("stay", 2, 3, 1), outs(1)], None),
    ],
)
def test_a_choice_is_questioned_only_where_the_cards_show_it_went_against_the_tips(device, moves, lesson):
    ana = device().start_game(NAMES[:3], chips=10)
    ana.play(START_SET, *moves)
    choices = [each for each in moments(ana) if "The turning point" not in each]
    assert [lesson in each for each in choices] == ([True] if lesson else [])


def test_the_chips_turned_when_the_winner_went_ahead_for_good(device):
    ana = device().start_game(NAMES[:3], chips=10)
    ana.play(START_SET, outs(2, 3), outs(1), outs(3), outs(2, 3), END)
    assert moments(ana) == ["The turning point Set 1, round 4 Ana went ahead with 17 chips, and stayed ahead."]
