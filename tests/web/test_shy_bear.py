"""Shy Bear over HTTP: the memory rule, the controls, and the review."""

import html
import json
import re
from pathlib import Path

import pytest

from companion.games import codec
from companion.games.shy_bear import SHY_BEAR
from tests.shy_bear.real_table import RealTable
from tests.support.device import text_of
from tests.support.names import LONG_NAMES
from tests.support.shy_bear_tour import ask, show

NAMES = ["Ana", "Ben", "Cho", "Dai"]
TEMPLATES = Path(__file__).parents[2] / "templates"
SHEETS = sorted({file.stem for folder in ("sheets", "shy_bear/sheets") for file in (TEMPLATES / folder).iterdir()})
SWAP = {"do": "swap", "by": "p2", "place": {"table": 1}}


def guess(by, card, right):
    return {"do": "guess", "by": f"p{by}", "card": card, "right": right}


def everything_sent(phone):
    """By path, with what differs between any two tables taken out."""
    paths = ["", "board", "night", "help", "games/1/", "games/1/?move=1", "games/1/record.json", "games/1/ledger"]
    paths += [f"sheet/{name}?of=p2&person=p2" for name in SHEETS if name != "qr"]
    sent = {path: phone.get(path).text for path in paths}
    for view in ("table", "board"):
        with phone.stream(view=view) as views:
            sent[f"stream of the {view}"] = next(views)
    own = "|".join([phone.base.removeprefix("/t/"), phone.code(), r'data-stamp="\d+"', r"\d+:\d\d", r"<time.*?</time>"])
    return {path: re.sub(own, "", text) for path, text in sent.items()}


def test_a_spare_is_drawn_sideways_once_it_has_been_swapped(device):
    def turned():
        return re.findall(r'class="pile table turned">\s*<span id="spare-(\d)', host.look())

    host = device().start_game(NAMES[:3], "shy_bear")
    host.play(ask(1, 2, "honey"))
    assert turned() == []
    host.play(SWAP, ask(3, 1, "apple"))
    assert turned() == ["1"]


def test_two_games_that_differ_only_in_an_earlier_question_send_the_same(device):
    """Until notes are on. This covers the buttons too: one that knew Ben has no Honey would differ."""
    phone, tables = device(), []
    for card in ("honey", "apple"):
        phone.start_game(NAMES[:3], "shy_bear").play(ask(1, 2, card), ask(2, 3, "acorn"), {**SWAP, "by": "p3"})
        secret = everything_sent(phone)
        assert phone.post("notes", notes="on").status_code == 200
        tables.append((secret, everything_sent(phone)))
    (one, one_with_notes), (other, other_with_notes) = tables
    assert one == other
    assert "Ana asks Ben" in text_of(one["sheet/ask?of=p2&person=p2"])
    assert all(one_with_notes[path] != other_with_notes[path] for path in ("games/1/", "games/1/?move=1"))


def test_a_stale_post_is_told_of_the_last_action_only(device):
    phone = device().start_game(NAMES[:3], "shy_bear")
    begun = phone.version
    phone.play(ask(1, 2, "honey"), SWAP)
    # Not even by sending the same move can a phone learn what the earlier one was.
    for card in ("honey", "apple"):
        answer = phone.log(ask(1, 2, card), version=begun)
        assert answer.status_code == 409
        assert "Ben swaps" in text_of(answer.text)
        assert "honey" not in answer.text.lower()
    phone.post("notes", notes="on")
    assert "Honey" in phone.log(ask(1, 2, "apple"), version=begun).text


def test_notes_are_announced_can_be_turned_off_and_are_remembered_for_the_rematch(device):
    ana = device().start_game(NAMES[:2], "shy_bear")
    watcher = device().watch(ana.code())
    ana.play(ask(1, 2, "honey"))
    assert watcher.post("notes", notes="on", version=ana.version).status_code == 403
    assert watcher.get("games/1/").status_code == 403

    ana.post("notes", notes="on")
    assert "Ana turned notes on" in text_of(watcher.look())
    rows = re.findall(r'<th scope="row">(.*?)</th>(.*?)</tr>', watcher.get("games/1/").text, re.S)
    honey = {text_of(spot): re.findall(r'class="(must|may|no)"', cells)[7] for spot, cells in rows}
    assert honey.pop("Ben Hand") == "no"
    assert set(honey.values()) == {"may"}
    assert len(honey) == 7

    ana.post("notes", notes="off")
    assert "Ana turned notes off" in text_of(watcher.look())
    assert watcher.get("games/1/").status_code == 403

    ana.post("notes", notes="on")
    ana.play({"do": "end"})
    ana.post("again")
    assert watcher.get("games/2/").status_code == 200
    assert ana.post("notes", notes="on", version="1.1").status_code == 422


def test_opening_the_review_makes_the_ending_final(device):
    ana = device().start_game(NAMES[:2], "shy_bear")
    watcher = device().watch(ana.code())
    assert ana.post("games/1/final").status_code == 422
    assert ana.post("games/2/final").status_code == 404
    ana.play({"do": "end"})
    assert ana.get("games/1/").status_code == 403
    assert watcher.post("games/1/final").status_code == 403
    assert ana.post("log", undo="1").status_code == 200
    ana.play(guess(1, "honey", True))

    assert ana.post("games/1/final").headers["HX-Redirect"] == f"{ana.base}/games/1/"
    assert watcher.get("games/1/").status_code == 200
    assert "final" in text_of(ana.post("log", undo="1").text)
    assert "Ana wins!" in text_of(ana.look())


def after_a_rematch(ana):
    ana.start_game(NAMES[:2], "shy_bear").play(guess(1, "honey", True))
    ana.post("again")
    return ana


def take_up_the_last_game(ana):
    ana.post("unstart")
    ana.post("back")
    return ana.post("log", undo="1")


def test_a_rematch_leaves_the_ending_open_and_its_log_secret(device):
    ana = after_a_rematch(device())
    assert [ana.get(f"games/1/{page}").status_code for page in ("", "record.json")] == [403, 403]
    assert take_up_the_last_game(ana).status_code == 200
    assert "wins!" not in text_of(ana.look())


@pytest.mark.parametrize("by_review", [False, True])
def test_the_next_games_first_entry_or_the_review_makes_the_ending_final_for_good(own_app, device, by_review):
    ana = after_a_rematch(device(at=own_app))
    if by_review:
        assert "games/1/final" in ana.get("sheet/review", game=1).text
        ana.post("games/1/final")
    else:
        ana.play(ask(2, 1, "honey"))
        ana.post("log", undo="1")
    own_app.restart()
    assert [ana.get(f"games/{number}/").status_code for number in (1, 2)] == [200, 403]
    assert "final" in text_of(take_up_the_last_game(ana).text)


def test_the_review_shows_the_narrowing_and_the_slips(device):
    ana = device().start_game(NAMES[:3], "shy_bear", wrong_guess="miss")
    ana.play(ask(1, 2, "honey"), ask(2, 3, "salmon", True), ask(3, 2, "honey"), guess(1, "apple", False))
    ana.play(guess(2, "apple", False), {"do": "end"})
    ana.post("games/1/final")
    page = ana.get("games/1/").text

    moves = re.findall(r"<li>.*?</li>", page.partition('id="history"')[2], re.S)

    def moves_with(part):
        return [number for number, move in enumerate(moves, 1) if f'class="{part}"' in move]

    assert moves_with("foods") == [2, 4]
    assert moves_with("slip") == [3, 4, 5]
    assert "would say no to Honey" in text_of(moves[2])
    assert "Apple had already been ruled out." in text_of(page)
    assert "From what the table saw: 8 left" in text_of(ana.get("games/1/", move=3).text)
    assert "From what the table saw: 7 left" in text_of(ana.get("games/1/", move=4).text)


def test_a_contradiction_can_be_recorded_anyway(device):
    ana = device().start_game(NAMES[:2], "shy_bear")
    ana.play(ask(1, 2, "grapes"))
    refused = ana.log(show(2, "grapes"))
    assert refused.status_code == 409
    forced = re.search(r"value='([^']*)'>Record it anyway", refused.text)[1]
    assert "Ben shows Grapes." in text_of(ana.post("log", moves=html.unescape(forced)).text)
    ana.post("notes", notes="on")
    assert "Recorded although it did not fit" in text_of(ana.get("games/1/").text)


@pytest.mark.parametrize(
    ("form", "told"),
    [
        ({"do": "hit", "by": "p1", "of": "p2"}, "Tap the card that was named first."),
        ({"do": "hit_upright", "by": "p1", "of": "p2", "card": "honey"}, "reaches the hand only"),
        ({"do": "miss", "by": "p1", "of": "p2", "card": "pear"}, "card"),
        ({"do": "right", "card": "honey"}, "by"),
        ({"do": "pass"}, "Nobody has a card to choose"),
    ],
)
def test_a_bad_form_is_refused_in_words(device, form, told):
    ana = device().start_game(NAMES[:2], "shy_bear")
    answer = ana.post("log", **form)
    assert answer.status_code == 422
    assert told in text_of(answer.text)


def offered(phone):
    """Every move that the table and its sheets can post, found by following their buttons."""
    moves, pages = [], [phone.look()]
    for page in pages:
        moves += [json.loads(html.unescape(value))[0] for value in re.findall(r"name=\"moves\" value='([^']*)'", page)]
        fields = dict(re.findall(r'type="hidden" name="(by|of)" value="(\w+)"', page))
        for do in re.findall(r'name="do" value="(miss|hit|hit_upright|right|wrong)"', page):
            for card in re.findall(r'name="card" value="(\w+)"', page):
                kind = {"do": "ask", "hit": do != "miss"} if "of" in fields else {"do": "guess", "right": do == "right"}
                moves.append({**fields, **kind, "card": card, **({"from": "known"} if do == "hit_upright" else {})})
        for sheet in re.findall(r'hx-get="([^"]*/sheet/(?:ask|look|swap|show|guess|recover)[^"]*)"', page):
            answer = phone.get(sheet)
            assert answer.status_code == 200
            pages.append(answer.text)
    return moves


def same(moves):
    """The order of the cards looked at does not matter, nor an empty list for the other card's effect."""

    def key(move):
        lists = {k: sorted(json.dumps(x, sort_keys=True) for x in v) for k, v in move.items() if isinstance(v, list)}
        return json.dumps({k: v for k, v in (move | lists).items() if v != []}, sort_keys=True)

    return set(map(key, moves))


@pytest.mark.parametrize(
    ("seed", "count", "options"),
    [
        (1, 2, {"edition": "liberation", "questions_reach": "hand_and_known"}),
        (2, 3, {"direction": "counter_clockwise"}),
        (3, 4, {"edition": "liberation", "wrong_guess": "miss"}),
    ],
)
def test_the_buttons_are_exactly_the_legal_moves_and_the_view_stays_small(device, seed, count, options):
    phone = device("ja").start_game(LONG_NAMES[:count], "shy_bear", **options)
    for path, form in {"coach": {"on": "1"}, "notes": {"notes": "on"}, "notebook/grant": {"person": "p1"}}.items():
        assert phone.post(path, **form).status_code == 200
    table = RealTable(seed, [f"p{n + 1}" for n in range(count)], options)
    for move in table.play():
        answer = phone.log(move)
        assert answer.status_code == 200
        assert len(answer.content) <= 9000
        if table.state.layout.phase in ("turn", "look"):
            legal = map(codec.dump, SHY_BEAR.legal_moves(table.state))
            # A swap card is laid face down, so it is never asked for. Ending is in the menu.
            wanted = [each for each in legal if each["do"] != "end" and not (each["do"] == "swap" and "card" in each)]
            assert same(offered(phone)) == same(wanted)
    phone.post("games/1/final")
    for step in range(len(table.moves) + 1):
        assert phone.get("games/1/", move=step).status_code == 200


def test_players_sit_round_the_picture_in_the_direction_of_play(device):
    for direction, sides in {"clockwise": "sw nw ne se", "counter_clockwise": "se ne nw sw"}.items():
        page = device().start_game(NAMES, "shy_bear", direction=direction).look()
        assert re.findall(r'class="den at-(\w+)', page) == sides.split()
