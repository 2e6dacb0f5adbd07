"""Family play, and a child's notebook on the family's one phone."""

import re

import pytest

from tests.support.device import seen_in, text_of
from tests.support.shy_bear_tour import ask
from tests.web.test_shy_bear import everything_sent
from tests.web.test_shy_bear_notebook import mark, ruled_out, with_notebook


def family(phone, names="Ana, Ben", **chosen):
    """Ana holds the phone."""
    phone.make_table("shy_bear", names).look()
    assert phone.post("family", **chosen).status_code == 200
    assert phone.post("start").status_code == 200
    phone.look()
    return phone


@pytest.mark.parametrize(("chosen", "guess"), [({}, "you’re out"), ({"helper": "on"}, "A wrong guess is a miss")])
def test_one_choice_sets_the_revised_rules_and_a_helper_softens_a_wrong_guess(device, chosen, guess):
    options = text_of(family(device(), **chosen).get("sheet/options").text)
    assert "Revised rules" in options and guess in options


@pytest.mark.parametrize(("lang", "expected"), [("ja", "まぜて うらむきで"), ("en", "Shuffle, and deal")])
def test_japanese_becomes_easy_and_english_stays(device, lang, expected):
    assert expected in text_of(family(device(lang)).look())


def test_it_can_be_turned_off_and_twice_is_once(device):
    ana = device("ja").make_table("shy_bear", "Ana, Ben")
    seen = seen_in(ana.look())
    assert [ana.post("family", child="p2", helper="on", seen=seen).status_code for _ in range(2)] == [200, 200]
    assert "ひみつノート" in text_of(ana.look())
    ana.post("family", child="p2", off="")
    assert "初期ルール" in text_of(ana.look()) and "ひみつノート" not in text_of(ana.look())


def test_it_is_refused_once_the_game_has_begun_or_changed(device):
    ana = device().make_table("shy_bear", "Ana, Ben")
    assert ana.post("family", child="p9").status_code == 422
    ana.post("plan", game="kuku21")
    assert ana.post("family").status_code == 409
    assert family(device()).post("family", off="").status_code == 409


@pytest.mark.parametrize("names", ["Ana, Ben", "Ana, Ben, Cho", "Ana, Ben, Cho, Dee"])
def test_the_pictures_deal_nine_cards_until_play_begins(device, names):
    ana = family(device(), names)
    assert re.search(r'id="dealing".*?</ol>', ana.look(), re.S)[0].count("<i></i>") == 9
    ana.play(ask(1, 2, "honey"))
    assert 'id="dealing"' not in ana.look()


@pytest.mark.parametrize("child", ["p1", "p2"])
def test_on_a_shared_phone_only_the_held_button_shows_what_was_marked(device, child):
    def sent(*cards):
        ana = family(device(), child=child)
        answer = mark(ana, *cards)
        assert ruled_out(ana) == set(cards)
        pages = [answer.text, *(ana.get(path).text for path in ("notebook", "sheet/guess", "sheet/handicap"))]
        return [page.replace(ana.base, "") for page in pages]

    assert sent("honey", "apple") == sent("salmon", "acorn")


def test_everyone_is_told_who_has_it_and_no_other_phone_can_look(device):
    ana = family(device(), "Ana, Ben, Cho", child="p2")
    cho = device().sit(ana.code(), "Cho")
    assert "Ben Notebook" in text_of(cho.look())
    before = everything_sent(cho)
    mark(ana, "honey")
    assert everything_sent(cho) == before
    assert cho.get("notebook/look").status_code == 403

    # Moving it to another phone tells the table, and takes no marks along.
    cho.post("notebook/grant", person="p2", before="p2")
    assert "Ben’s notebook now opens on another phone" in text_of(ana.look())
    assert (ruled_out(cho), ana.get("notebook/look").status_code) == (set(), 403)


def test_a_wrong_mark_on_a_shared_phone_is_refused_and_rubbed_out_without_being_named(device):
    ana = family(device(), child="p2")
    ana.play(ask(1, 2, "honey"))
    refused = mark(ana, "honey")
    assert refused.status_code == 422 and "cannot be Honey" not in text_of(refused.text)
    again = re.search(r'name="rub_out" value="([^" ]*)"', mark(ana, "apple").text)[1]
    assert [ana.post("notebook", rub_out=again).status_code for _ in range(2)] == [200, 200]
    assert ruled_out(ana) == set()


def test_the_notebook_and_its_phone_last_into_the_rematch(device):
    ana = family(device(), child="p2")
    ana.play({"do": "end"})
    ana.post("again")
    mark(ana, "honey")
    assert ruled_out(ana) == {"honey"}


def test_a_child_who_could_be_put_out_is_first_told_how_many_cards_are_left(device):
    ana, ben = with_notebook(device)
    mark(ana, "honey", "apple")
    own, others = (each.get("sheet/guess").text for each in (ana, ben))
    assert "any of these 7" in text_of(own) and 'id="right"' not in own
    assert "Ana, look at your notebook first." in text_of(others) and "any of these" not in others
    assert 'id="right"' in ana.get("sheet/guess", sure=1).text

    assert 'id="hold"' in family(device(), child="p1").get("sheet/guess").text
    for safe in (family(device(), child="p1", helper="on"), family(device(), child="p2")):
        assert 'id="right"' in safe.get("sheet/guess").text


def test_a_notebook_says_why_each_card_is_crossed_out(device):
    ana, _ = with_notebook(device)
    mark(ana, "honey", "apple")
    ana.play(ask(1, 2, "acorn", True))
    said = text_of(ana.get("notebook", at="none").text)
    assert "Honey was dealt to you." in said and "Everyone saw Acorn." in said
