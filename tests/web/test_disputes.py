"""Everyone is told of a dispute, and undo does not read out a memory game's log."""

import pytest

from tests.support.device import text_of
from tests.support.disputes import HIT_AFTER_ALL, ask, disputed_table


@pytest.mark.parametrize("notes", [False, True])
def test_a_dispute_reaches_every_phone_and_leaves_word_across_a_restart(own_app, device, notes):
    ana = disputed_table(device(at=own_app), notes)
    ben = device(at=own_app).watch(ana.code())
    assert 'id="dispute"' in ben.look()
    assert ("on move 1" in text_of(ben.look())) == notes
    own_app.restart()
    assert "An entry did not fit" in text_of(ben.look())
    ana.play(ask(1, 2, "walnut"))
    own_app.restart()
    assert "did not fit" not in text_of(ben.look())


def test_recording_it_anyway_leaves_word(device):
    ana = disputed_table(device())
    assert "did not fit, and was recorded anyway" in text_of(ana.log({**HIT_AFTER_ALL, "force": True}).text)


def test_undo_and_redo_quote_no_earlier_question_and_say_how_far_they_went(device):
    ana = disputed_table(device())
    views = [text_of(ana.post("log", **{way: 1}).text) + ana.look() for way in ["undo"] * 3 + ["redo"] * 3]
    assert not [view for view in views if "Honey" in view or "Apple" in view]
    assert all("Someone went back 3 entries" in view for view in views[2:])
    assert "went back" not in text_of(ana.log(ask(1, 2, "walnut")).text)
    ana.post("notes", notes="on")
    ana.post("log", back_to=3)
    assert "Apple" in ana.look()


def test_a_tap_that_clashes_with_one_of_its_own_moves_offers_nothing_to_go_back_to(device):
    aki = device().start_game(["Aki", "Ben", "Chie"])
    aki.play({"do": "start_set"})
    refused = aki.log({"do": "ask", "by": "p2"}, {"do": "refuse", "by": "p3", "card": 6}, {"do": "owl", "by": "p3"})
    assert refused.status_code == 409
    assert "Record it anyway" in refused.text and "Go back" not in refused.text
