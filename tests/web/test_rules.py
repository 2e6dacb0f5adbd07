import html
import re
from itertools import product

import pytest

from companion.rulebook import cards, rulings
from companion.screens import screens
from tests.support.device import text_of

WHAT_IFS = {game: screen.what_if for game, screen in screens().items()}

NAMES = ["Aki", "Ben", "Chie", "Dan", "Emi"]


def table_of(device):
    return device.base.rpartition("/")[2]


def sheet(device, path):
    return device.http.get(device.path(path), headers={"HX-Request": "true"})


def right_now(device):
    now = re.search(r'id="now".*?</div>', sheet(device, "help").text, re.DOTALL)[0]
    return re.findall(r'href="/rules/([\w.]+)', now)


def button(page, id):
    return html.unescape(re.search(rf"""id="{id}"[^>]*?(?:hx-get="([^"]*)"|value='([^']*)')""", page).expand(r"\1\2"))


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_ruling_and_card_has_a_page_that_says_it_all(device, lang):
    reader = device(lang)
    for ruling in rulings().values():
        page = text_of(reader.get(f"/rules/{ruling.id}").text)
        passages = (*ruling.answer_passages(), *ruling.detail_passages(), *filter(None, [ruling.example]))
        for words in (ruling.title, ruling.source.name, *(passage.text for passage in passages)):
            assert " ".join(words(lang).split()) in page, ruling.id
    for card in (card for game in cards().values() for card in game.values()):
        page = reader.get(f"/rules/{card.game}/cards/{card.slug}").text
        assert card.picture in page
        assert all(f'"/rules/{id}"' in page for id in card.rulings)


def test_exactly_our_reading_is_marked(device):
    reader = device()
    for ruling in rulings().values():
        marked = re.findall(r'<span class="ours">(.*?)</span>', reader.get(f"/rules/{ruling.id}").text)
        passages = (*ruling.answer_passages(), *ruling.detail_passages(), *filter(None, [ruling.example]))
        ours = [p.text.en for p in passages if p.reading and ruling.basis != "reading"]
        assert [html.unescape(text) for text in marked] == ours


def test_the_errata_shows_before_and_after(device):
    page, correction = text_of(device().get("/rules/bear.errata").text), rulings()["bear.errata"].correction
    assert f"Before {correction.before.en} After {correction.after.en}" in page


def test_a_table_gets_its_own_answer_and_a_stranger_the_alternatives(device):
    host = device().start_game(NAMES[:3], "shy_bear", edition="liberation")
    original, revised = (p.text.en for p in rulings()["bear.grapes"].answer_passages() if p.when)
    page = host.get("/rules/bear.grapes", table=table_of(host)).text
    assert (original in text_of(page), revised in text_of(page)) == (False, True)
    assert f'href="{host.base}/"' in page
    assert f"{host.base}/#sheet=plan" in page
    assert f"/rules/bear.grapes.shuffle?table={table_of(host)}" in page

    stranger = device()
    passed_on = stranger.get("/rules/bear.grapes", table=table_of(host)).text
    assert original in text_of(passed_on)
    assert revised in text_of(passed_on)
    assert text_of(passed_on) == text_of(stranger.get("/rules/bear.grapes", table="nowhere").text)
    assert host.base not in passed_on


def test_a_table_is_told_when_a_ruling_is_about_the_other_edition(device):
    host = device().start_game(NAMES[:3], "shy_bear", edition="liberation")
    assert "does not apply" in host.get("/rules/bear.edition.original", table=table_of(host)).text
    assert "does not apply" not in host.get("/rules/bear.edition.liberation", table=table_of(host)).text
    assert "does not apply" not in host.get("/rules/bear.edition.original").text


@pytest.mark.parametrize("edition", ["original", "liberation"])
def test_a_question_on_timing_is_answered_for_the_tables_edition(device, edition):
    host = device().start_game(NAMES[:3], "shy_bear", edition=edition)
    page = host.get("/rules", q="does the bug trigger if it gets hit", table=table_of(host)).text
    assert re.search(r'class="verdict.*?href="/rules/([\w.]+)', page, re.DOTALL)[1] == f"bear.edition.{edition}"


def test_the_guide_teaches_the_defaults_and_both_editions_or_else_the_tables_own(device):
    alone = text_of(device().get("/rules/shy_bear/how-to-play").text)
    assert "Revised rules" in alone
    assert "must still name the food" in alone
    assert "The last player left wins" not in alone
    host = device().start_game(NAMES[:3], "shy_bear", last_player="wins")
    assert "The last player left wins" in text_of(host.get("/rules/shy_bear/how-to-play", table=table_of(host)).text)


def test_a_ruling_follows_an_option_changed_in_play(device):
    host = device().start_game(NAMES)
    host.play({"do": "options", "set": {"deck_owl": "refuses"}})
    page = host.get("/rules/kuku.owl.deck", table=table_of(host)).text
    assert rulings()["kuku.owl.deck"].answer_passages({"deck_owl": "refuses"})[0].text.en in text_of(page)
    assert "A deck Owl swaps" not in page
    assert "#sheet=options" in page
    assert "#sheet=plan" in host.get("/rules/kuku.setup", table=table_of(host)).text
    assert "#sheet" not in device().watch(host.code()).get("/rules/kuku.owl.deck", table=table_of(host)).text


def test_the_ask_box_is_a_plain_form(device):
    page = device("ja").get("/rules", q="親が山から猫ひいたらどうなんの").text
    assert re.search(r'class="verdict".*?href="/rules/([\w.]+)', page, re.DOTALL)[1] == "kuku.cat.deck"


@pytest.mark.parametrize("question", ["", "   ", "?!…", "x" * 5000, "<b>zzz</b>{{7*7}}\"'", "\x00"])
def test_an_odd_question_gets_a_calm_answer_and_the_cards(device, question):
    page = device().get("/rules", q=question)
    assert page.status_code == 200
    assert "<b>zzz" not in page.text
    assert ("We found no ruling" in page.text) == bool(question.strip())
    assert "/rules/shy_bear/cards/acorn" in page.text


@pytest.mark.parametrize("path", ["/rules/kuku.nothing", "/rules/kuku21/cards/acorn", "/rules/chess/what-if"])
def test_an_unknown_address_is_not_found(device, path):
    assert device().get(path).status_code == 404


@pytest.mark.parametrize("game", WHAT_IFS)
def test_every_what_if_is_put_into_words_with_rulings(device, game):
    reader, picks = device("ja"), WHAT_IFS[game].picks(None)
    for values in product(*(pick.values for pick in picks)):
        page = reader.get(f"/rules/{game}/what-if", **{p.name: v for p, v in zip(picks, values, strict=True)}).text
        assert re.search(r'data-branch=.*?<li>.*?class="entry"', page, re.DOTALL), values
    assert reader.get(f"/rules/{game}/what-if", card="joker", how="").status_code == 200


def test_help_works_in_the_lobby_and_for_watchers_only_at_the_table(device):
    host = device().make_table("shy_bear", "Aki")
    assert right_now(host)[0] == "bear.setup"
    assert right_now(device().watch(host.code())) == right_now(host)
    assert device().get(f"{host.base}/help").status_code == 404


def test_help_recalls_nothing_before_the_last_action(device):
    host = device().start_game(NAMES[:3], "shy_bear")
    host.play({"do": "ask", "by": "p1", "of": "p2", "card": "honey", "hit": True})
    assert right_now(host)[0] == "bear.honey"
    host.play({"do": "ask", "by": "p2", "of": "p3", "card": "apple", "hit": False})
    assert "bear.ask.miss" in right_now(host)
    assert "bear.honey" not in right_now(host)
    assert host.post("log", undo=host.version).status_code == 200
    assert "bear.honey" not in right_now(host)


def test_help_shows_every_cards_effect_and_the_way_to_learn(device):
    for game in ("kuku21", "shy_bear"):
        page = sheet(device().start_game(NAMES[:4], game), "help").text
        assert all(card.effect.en in text_of(page) and card.picture in page for card in cards()[game].values())
        assert 'id="learn-alone"' in page


def test_two_close_readings_are_both_given_in_full(device):
    either, plain = (device().get("/rules", q=q).text for q in ("who goes first", "dealer drew the jester"))
    assert (either.count('class="verdict'), "Which one fits?" in either) == (2, True)
    assert (plain.count('class="verdict'), "Which one fits?" in plain) == (1, False)
    assert re.search(r'class="usual" href="/rules/kuku.jester.received', plain)


def test_a_mishap_leads_to_the_cures_that_the_reader_may_use(device):
    host = device().start_game(NAMES)
    host.play({"do": "start_set"})
    host.play({"do": "outs", "who": ["p2"]})

    def cures(reader, path="/rules?q=the+chips+dont+add+up&"):
        page = sheet(reader, f"{path}table={table_of(host)}").text
        return re.findall(r'id="cure-(\w+)"(?: class="[^"]*" href="([^"]*)")?', page)

    assert [name for name, _ in cures(host)] == ["undo", "amend", "recount"]
    assert cures(host, "/rules/kuku.mistake?") == cures(host)
    assert "Undo: round 1, Ben out" in text_of(sheet(host, f"/rules/kuku.mistake?table={table_of(host)}").text)
    assert all(host.get(address).status_code == 200 for _, address in cures(host)[1:])
    assert cures(device().watch(host.code())) == cures(device()) == []
    assert cures(host, "/rules/bear.mistake?") == cures(host, "/rules/kuku.tie?") == []

    host = device().start_game(NAMES[:3], "shy_bear")
    assert [name for name, _ in cures(host, "/rules/bear.mistake?")] == ["end"]


def tap_cat(device, *people):
    page = sheet(device, "cat").text
    for person in people:
        page = sheet(device, button(page, f"link-{person}")).text
    return page


def test_the_cat_is_traced_through_a_jump_and_logged(device):
    host = device().start_game(NAMES)
    host.play({"do": "start_set"})
    page = tap_cat(host, "p1", "p5", "p3")
    assert "Chie → Emi → Aki" in text_of(page)
    assert host.chips()["Chie"] == 14
    assert host.post("log", moves=button(page, "log-out")).status_code == 200
    assert host.chips()["Chie"] == 13

    again = tap_cat(host, "p5", "p3")
    assert "Chie is already out" in text_of(again)
    assert "log-out" not in again
    assert "log-out" not in tap_cat(device().watch(host.code()), "p5")


def test_the_cat_starts_afresh_when_the_taps_no_longer_fit(device):
    host = device().start_game(NAMES)
    assert "No round" in sheet(host, "cat").text
    host.play({"do": "start_set"})
    begun = button(tap_cat(host), "link-p4")
    assert 'id="verdict"' in sheet(host, begun).text
    assert 'id="verdict"' not in sheet(host, f"{begun}&who=p5").text
    host.play({"do": "outs", "who": ["p2"]})
    assert 'id="verdict"' not in sheet(host, begun).text


def test_the_cat_follows_the_swaps_in_the_log_and_asks_only_about_the_rest(device):
    host = device().start_game(NAMES)
    host.play({"do": "start_set"})
    host.play({"do": "ask", "by": "p2"}, {"do": "accept", "by": "p3"})
    assert "link-p2" not in tap_cat(host)
    assert re.findall(r'id="link-(\w+)"', tap_cat(host, "p5")) == ["p4", "p3"]
    assert "Ben → Chie → Emi" in text_of(tap_cat(host, "p5", "p3"))

    page = tap_cat(host, "p3")
    assert "Ben → Chie" in text_of(page)
    assert 'id="links"' not in page
    assert host.post("log", moves=button(page, "log-cat")).status_code == 200
    assert host.chips()["Ben"] == 13
