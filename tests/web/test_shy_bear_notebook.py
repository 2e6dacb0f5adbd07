"""The private notebook over HTTP: who sees it, and how its marks follow the game."""

import re

import pytest

from tests.support.device import text_of
from tests.support.shy_bear_tour import ask, show
from tests.web.test_shy_bear import everything_sent

SWAP = {"do": "swap", "by": "p1", "place": {"table": 1}}


def with_notebook(device, **where):
    """Ana has the notebook, and everyone has a phone."""
    ana = device(**where).make_table("shy_bear", "Ana")
    ben = device(**where).sit(ana.code(), "Ben")
    device(**where).sit(ana.code(), "Cho")
    ana.post("start")
    ben.look()
    assert ben.post("notebook/grant", person="p1").status_code == 200
    return ana, ben


def button(page, card):
    return re.search(rf'id="mark-{card}" name="mark" value="([^"]*)"', page)[1]


def mark(phone, *cards):
    """Answer whatever the notebook asks next."""
    for card in cards:
        phone.look()
        answer = phone.post("notebook", mark=button(phone.get("notebook").text, card))
    return answer


def ruled_out(phone):
    return set(re.findall(r'for="tapped-(\w+)"\s*class="no"', phone.get("notebook/look").raise_for_status().text))


def test_everyone_sees_who_has_it_and_it_lasts_into_the_rematch(device):
    ana, ben = with_notebook(device)
    watcher = device().watch(ana.code())
    assert "Ana now has the private notebook." in text_of(watcher.look())
    assert watcher.post("notebook/grant", person="p2", before="p1").status_code == 403
    assert ben.post("notebook/grant", person="p9", before="p1").status_code == 422
    # Chosen on a sheet which still showed that nobody had it.
    assert ben.post("notebook/grant", person="p2", before="").status_code == 422
    ana.post("notes", notes="on")
    mark(ana, "honey")
    ana.play({"do": "end"})
    late = button(ana.get("notebook").text, "apple")

    ana.post("again", lobby="1")
    assert "Notes Ana Private notebook" in text_of(ben.look())
    ana.post("start")
    assert "Notes stay on" in text_of(ben.look())
    assert "Ana Notebook" in text_of(ben.look())
    assert ana.post("notebook", mark=late, version="1.1").status_code == 422
    assert ruled_out(ana) == set()

    ben.post("notebook/grant", person="", before="p1")
    assert "Ana no longer has" in text_of(ana.look())
    assert "can still be" not in ana.get("notebook").text


def test_marks_change_nothing_that_anyone_else_is_sent_even_in_the_same_seat(device):
    ana, ben = with_notebook(device)
    ana.post("notes", notes="on")
    ana.play(ask(1, 2, "acorn"))
    in_her_seat = device().watch(ana.code())
    assert in_her_seat.submit("seat", person="p1").status_code == 303

    def sent():
        return [(everything_sent(each), each.get("notebook").text) for each in (ben, in_her_seat)]

    before = sent()
    mark(ana, "honey", "apple")
    assert ruled_out(ana) == {"honey", "apple"}
    assert sent() == before
    for other in (ben, in_her_seat):
        assert "only on the phone that the table gave it to" in text_of(other.get("notebook").text)
        other.look()
        assert other.post("notebook", mark="0-0-held-hand-p1 honey").status_code == 403


def test_the_table_is_not_even_told_that_a_mark_was_made(device):
    ana, ben = with_notebook(device)

    def shared_view():
        with ben.stream() as views:
            return next(views)

    wanted, before = button(ana.get("notebook").text, "honey"), shared_view()
    assert ana.post("notebook", mark=wanted).status_code == 200
    assert shared_view() == before


def test_marks_belong_to_the_person_as_well_as_the_phone(device):
    ana, ben = with_notebook(device)
    mark(ana, "honey")
    assert ana.submit("seat", person="p3").status_code == 303
    ben.post("notebook/grant", person="p3 1", before="p1")
    assert ruled_out(ana) == set()


def test_marks_follow_undo_and_redo_and_survive_a_restart(device, own_app):
    ana, _ = with_notebook(device, at=own_app)
    ana.play(ask(1, 2, "acorn"), {"do": "swap", "by": "p2", "place": {"table": 2}})
    ana.post("log", undo="1")
    ana.post("log", undo="1")
    mark(ana, "salmon", "honey")
    ana.play(SWAP)
    # Salmon must have been the one laid down, so only the new card is asked for.
    on_screen = button(ana.get("notebook").text, "apple")
    mark(ana, "apple")
    assert 'id="asking"' not in ana.get("notebook").text
    assert ruled_out(ana) == {"salmon", "honey", "apple"}

    ana.post("log", undo="1")
    assert ruled_out(ana) == {"salmon", "honey"}
    assert "was undone" in text_of(ana.post("notebook", mark=on_screen).text)
    ana.post("notebook", rub_out=re.search(r'name="rub_out" value="([^"]* honey)"', ana.get("notebook").text)[1])
    own_app.restart()
    ana.post("log", redo="1")
    assert ruled_out(ana) == {"salmon", "apple"}

    # The same move logged afresh may not be the same cards.
    ana.post("log", undo="1")
    ana.play(SWAP)
    assert ruled_out(ana) == {"salmon"}


def test_a_mark_outlasts_the_undo_of_a_move_that_never_touched_those_cards(device):
    ana, _ = with_notebook(device)
    ana.play(ask(1, 2, "walnut", True))
    mark(ana, "honey")
    ana.post("log", undo="1")
    assert ruled_out(ana) == {"honey"}


def test_a_look_can_still_be_marked_after_play_has_moved_on(device):
    ana, _ = with_notebook(device)
    mark(ana, "insect", "honey")
    ana.play(show(1, "insect"), {"do": "look", "by": "p1", "places": [{"table": 1}, {"table": 2}]}, ask(2, 3, "acorn"))
    assert "Seen: Spare 1: which card?" in text_of(ana.get("notebook").text)
    mark(ana, "apple", "walnut")
    assert ruled_out(ana) == {"insect", "honey", "apple", "walnut"}


def test_a_mark_that_cannot_be_true_is_refused_with_the_reason(device):
    ana, ben = with_notebook(device)
    mark(ana, "insect", "honey")
    ana.play(show(1, "insect"), {"do": "look", "by": "p1", "places": [{"table": 1}]})
    face_up, in_hand = mark(ana, "insect"), mark(ana, "honey")
    assert (face_up.status_code, in_hand.status_code) == (422, 422)
    assert "It cannot be Insect" in text_of(face_up.text)
    assert re.search("Honey does not fit with what you marked before.*At the deal Your hand", text_of(in_hand.text))
    assert "which card?" in ana.get("notebook").text
    assert "dispute" not in ben.look()


def test_a_move_that_contradicts_a_wrong_mark_is_accepted_and_explained_in_private(device):
    ana, ben = with_notebook(device)
    mark(ana, "honey", "apple")
    ben.play(ask(1, 2, "honey", True))
    assert "fit" not in text_of(ben.look())
    told = text_of(re.search(r'class="problem clash".*?</div>', ana.get("notebook").text, re.S)[0])
    assert "Ana asks Ben for Honey: a hit! At the deal Your hand" in told
    assert ruled_out(ana) == {"honey", "apple"}
    # It may be the move that was wrong.
    ben.post("log", undo="1")
    assert "clash" not in ana.get("notebook").text


@pytest.mark.parametrize("value", ["", "honey", "0-0-held-hand-p1 pear", "0-0-held-hand-p2 honey", "x " * 999])
def test_a_mark_for_no_card_or_for_cards_that_they_never_saw_is_refused(device, value):
    ana, _ = with_notebook(device)
    ana.look()
    assert ana.post("notebook", mark=value).status_code == 422
    assert ruled_out(ana) == set()


def test_the_same_mark_twice_is_one_mark(device):
    ana, _ = with_notebook(device)
    assert mark(ana, "honey", "honey").status_code == 200
    assert ana.get("notebook").text.count('class="blank"') == 1
