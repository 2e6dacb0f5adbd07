"""One event is charged once, however two phones describe it, and honest repeats are not questioned."""

import pytest

from tests.support.device import text_of
from tests.support.ledger_tour import START, outs

CEREMONY = {"do": "ceremony", "by": "p5"}
BEN_OUT = {"do": "out", "who": "p2"}
BEN_PAYS = {"do": "adjust", "from": "p2", "to": None, "chips": 1}
TURNS = [{"do": "stay", "by": f"p{n}"} for n in (3, 4, 5, 1, 2)]


def last_answer(device, taps):
    phones = {"A": device().start_game(["Aki", "Ben", "Chie", "Dan", "Emi"])}
    phones["B"] = device().sit(phones["A"].code(), "Ben")
    *earlier, (name, move) = [("A", START), *taps]
    for whose, each in earlier:
        phones[whose].look()
        assert phones[whose].log(each, again=1).status_code == 200
    before = phones[name].chips()
    return phones[name].log(move), before == phones[name].chips()


@pytest.mark.parametrize(
    "taps",
    [
        [("A", outs(2)), ("B", outs(2))],
        [("A", CEREMONY), ("A", outs(2)), ("B", CEREMONY)],
        [("A", CEREMONY), ("B", outs(2)), ("B", CEREMONY)],
        [("A", BEN_OUT), ("A", outs(3)), ("B", outs(2, 3))],
        [("A", outs(2, 3)), ("B", BEN_OUT)],
        [("A", outs(2)), ("B", outs(2, 3))],
        [("A", outs(2)), ("A", outs(3)), ("B", outs(2))],
        [("A", outs(2)), ("A", TURNS[0]), ("B", outs(2))],
        [("A", outs(2)), ("B", BEN_PAYS)],
        [("A", BEN_PAYS), ("B", BEN_PAYS)],
        [("A", BEN_PAYS), ("B", outs(2))],
    ],
)
def test_the_second_phone_is_asked_first(device, taps):
    answer, unchanged = last_answer(device, taps)
    assert (answer.status_code, unchanged) == (409, True)
    assert 'name="again"' in answer.text


@pytest.mark.parametrize(
    "taps",
    [
        [("A", outs(2)), ("A", outs(2))],
        [("A", CEREMONY), ("A", outs(2)), ("A", CEREMONY)],
        [("A", outs(2)), ("B", outs(3))],
        [("A", CEREMONY), ("B", outs(5))],
        [("A", outs(2)), ("B", outs(3)), ("B", outs(2))],
        [("A", outs(2)), ("B", outs(2)), ("B", outs(2))],
        [("A", outs(2)), *(("A", turn) for turn in TURNS), ("B", outs(2))],
    ],
)
def test_an_honest_repeat_goes_straight_in(device, taps):
    answer, unchanged = last_answer(device, taps)
    assert (answer.status_code, unchanged) == (200, False)


def test_a_sheet_opened_before_the_same_entry_and_a_later_one_is_asked_about(device):
    first = device().start_game(["Aki", "Ben", "Chie", "Dan", "Emi"])
    first.play(START)
    second = device().sit(first.code(), "Ben")
    second.look()
    first.play(CEREMONY)
    first.play(outs(2))
    before = first.chips()
    answer = second.log(CEREMONY)
    assert (answer.status_code, first.chips()) == (409, before)
    assert "Ceremony for Emi" in text_of(answer.text) and 'name="again"' in answer.text
