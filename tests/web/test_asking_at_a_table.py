"""The "?" knows its table, and says nothing that the screen would not."""

import re
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from companion.games.shy_bear.cards import CARDS
from companion.web.routes import rules
from tests.support.device import text_of
from tests.web.test_animals import table_for

NAMES = ["Aki", "Ben", "Owl", "ねこ", "Emi"]


def answer(reader, question):
    """What follows the question box, up to the cards."""
    page = reader.get("/rules", q=question, table=reader.base.rpartition("/")[2]).text
    return re.search(r'id="answers".*?>(.*?)<section', page, re.DOTALL)[1]


def said(reader, question):
    return text_of(answer(reader, question))


def offered(reader):
    page = reader.http.get(reader.path("help"), headers={"HX-Request": "true"}).text
    return text_of(re.search(r'id="now".*?>(.*?)</div>', page, re.DOTALL)[1])


def outs(*who):
    return [{"do": "outs", "who": [player]} for player in who]


@pytest.fixture
def host(device):
    host = device().start_game(NAMES)
    host.play({"do": "start_set"})
    return host


def test_an_answer_is_for_this_round(host):
    assert "Round 1: out now costs 1 chip." in said(host, "what happens if im out")
    assert offered(host).count("?") == 3
    host.play(*outs("p2", "p2", "p2", "p3"))
    assert said(host, "what happens if im out").startswith(
        "Out in round 4 or later Round 5: out now means dropping out, and costs nothing."
    )
    assert said(host, "what do i pay for losing round 2").startswith("Out in rounds 1 to 3")
    assert "What does dropping out mean?" in offered(host)


def test_the_last_action_breaks_a_tie_and_raises_its_question(host):
    host.play({"do": "ask", "by": "p2"}, {"do": "refuse", "by": "p3", "card": 20})
    assert said(host, "why is Ben out").removeprefix("That could mean two things. Which one fits? ").startswith("Human")
    assert offered(host).startswith("Whom does the Human put out?")


def test_an_answer_names_the_setting_that_it_follows(device):
    host = device().start_game(NAMES[:3], "shy_bear", edition="liberation")
    assert "At this table: Revised rules" in said(host, "what does the honey do")
    assert "At this table" not in said(host, "what is the plaza")


def test_chips_are_explained_by_ledger_lines_that_add_up(host):
    host.play(*outs("p3", "p3"), {"do": "ceremony", "by": "p3"})
    assert said(host, "why does Owl have 15?").startswith(
        "Owl has 15 chips. Started with 15 Set 1, round 1: Fee −1 Set 1, round 1: Out −1 Set 1, round 2: Out −2 "
        "Set 1, round 3: Ceremony +4"
    )
    assert said(host, "why do i have 13 chips").startswith("Aki has 13 chips.")
    assert said(host, "whos winning").startswith("In the lead with 15: Owl.")

    host.play(*outs("p2", "p1", "p2", "p4", "p5"), {"do": "start_set"}, *outs("p3", "p3", "p3"))
    long = said(host, "why does Owl have so many chips")
    opening, changes = re.search(r"Before these: (\d+)", long)[1], re.findall(r"[+−]\d+", long)
    assert int(opening) + sum(int(change.replace("−", "-")) for change in changes) == host.chips()["Owl"]


@pytest.mark.parametrize(
    ("lang", "question", "told"),
    [("en", "why does Fox have 13", "Fox has 13"), ("ja", "きつねはなんで13点？", "きつねのチップは13点")],
)
def test_someone_who_goes_by_their_animal_is_a_person_too(device, lang, question, told):
    host = table_for(device(lang), 4)
    host.post("start")
    host.play({"do": "start_set"}, *outs("p4"))
    assert said(host, question).replace(" ", "").startswith(told.replace(" ", ""))


def test_the_turn_and_the_survivors_come_from_the_state(host, device):
    assert "Aki deals. Turns go Ben → Owl → ねこ → Emi → Aki." in said(host, "whose turn is it?")
    host.play(*outs("p2", "p2", "p2", "p3", "p4"))
    assert said(host, "who is still in?").startswith(
        "Still in this set: Aki, Ben and Emi. Owl dropped out in round 4. ねこ dropped out in round 5."
    )
    host.post("log", undo=host.version)
    assert "ねこ dropped" not in said(host, "who is still in?")

    bears = device().start_game(NAMES[:3], "shy_bear")
    bears.play({"do": "ask", "by": "p1", "of": "p2", "card": "salmon", "hit": False})
    assert said(bears, "whose turn is it?").startswith("It is Ben’s turn.")
    assert said(bears, "how many cards does Aki have").startswith("Aki: 1 in hand, 1 upright, 0 sideways")


def test_a_stranger_and_a_lobby_get_the_rule_instead(host, device):
    stranger = device()
    stranger.base = host.base
    assert "Aki" not in said(stranger, "whose turn is it?") + said(stranger, "why does Owl have 14")
    assert said(device().make_table("kuku21", "Aki"), "whose turn is it?").startswith("Your turn: stay or swap")


def test_the_table_is_not_locked_during_a_search(host, device, monkeypatch):
    look_up = rules.look_up

    def while_another_phone_looks(*arguments):
        assert "Aki" in others.submit(watcher.look).result(timeout=10)
        return look_up(*arguments)

    watcher = device().watch(host.code())
    monkeypatch.setattr(rules, "look_up", while_another_phone_looks)
    with ThreadPoolExecutor() as others:
        assert "Aki deals" in said(host, "whose turn is it?")


def forgotten_turns(random):
    """Turns that leave three players' cards lying as they were dealt: misses taken back, and swaps with a spare."""
    players, moves = ["p1", "p2", "p3"], []
    for _ in range(random.randint(1, 2)):
        if random.random() < 0.7:
            for by in players:
                of, card = random.choice([p for p in players if p != by]), random.choice(CARDS)
                moves.append({"do": "ask", "by": by, "of": of, "card": card, "hit": False})
            moves += [{"do": "recover", "by": by, "facing": "known"} for by in players]
        else:
            moves += [{"do": "swap", "by": by, "place": {"table": random.randint(1, 2)}} for by in players]
    return [{**move, "force": True} for move in moves]


@pytest.mark.parametrize("seed", range(4))
def test_with_notes_off_nothing_depends_on_an_earlier_turn(device, seed):
    """Two games with different pasts, the same cards on show and the same last action are answered alike."""
    random = Random(seed)
    questions = ["whose turn is it", "who is still in", "how many cards does Ben have", "who has the honey"]
    questions += ["what did Ben ask before", "what happens now", "what is the food", "hit?", "swap", "I missed"]
    last = {"do": "ask", "by": "p1", "of": "p2", "card": random.choice(CARDS), "hit": seed % 2 == 0}
    heard = []
    for _ in range(2):
        host = device().start_game(NAMES[:3], "shy_bear")
        host.play(*forgotten_turns(random), {**last, "force": True})
        heard.append([offered(host), *(said(host, question) for question in questions)])
        host.post("log", undo=host.version)
        heard[-1] += [offered(host), *(said(host, question) for question in questions)]
    assert heard[0] == heard[1]
