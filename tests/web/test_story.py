import json
import re
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.kuku21.accounts import Account
from companion.records.record import Record, RefusedMove
from companion.screens.kuku21.chart import FACE_ROOM, Chart
from companion.screens.kuku21.story import Story
from companion.tables.log import Log
from tests.support.device import text_of
from tests.support.night_tour import END, START_SET, freeze, outs, set_won_by

NAMES = ["Aki", "Ben", "Chie"]
SIMULATED = Path(__file__).parent.parent / "cases" / "kuku21-simulated.jsonl"


def log_of(line):
    record = Record(line.encode())
    log = Log(record.game, record.players, record.first, record.options)
    with suppress(RefusedMove):
        log.steps.extend(record.steps())
    return log


def test_accounts_and_counts_end_at_the_chips_held_in_every_simulated_game():
    used = set()
    for line in SIMULATED.read_text(encoding="utf-8").splitlines():
        log = log_of(line)
        story = Story(log)
        assert {each.player: sum(each.account) for each in story.standings} == log.state.chips
        assert {p: n for count in story.counts for p, n in count.chips.items()} == log.state.chips
        assert sum(each.account.ceremony + each.account.ceremony_paid for each in story.standings) == 0
        begun = {(step.state.set, step.state.round.number) for step in log.steps if step.state.round.number}
        counted = [(count.set, count.round) for count in story.counts if count.round]
        assert counted == sorted(set(counted))
        assert begun - set(counted) <= {(log.state.set, log.state.round.number)}
        if winners := log.game.winners(log.state):
            assert {each.player for each in story.standings if each.rank == 1} == set(winners)
        used |= {item for each in story.standings for item, n in each.account._asdict().items() if n}
    assert used == set(Account._fields)


def test_the_story_gives_standings_accounts_and_a_table_with_comings_and_goings(device):
    host = device().start_game(NAMES, chips=10)
    host.post("people", name="Dai")
    host.play(*set_won_by(1, [1, 2, 3]), {"do": "leave", "who": "p1"})
    host.play({"do": "join", "name": "p4", "after": "p3", "chips": 7}, START_SET, {"do": "ceremony", "by": "p4"})
    host.play({"do": "adjust", "from": "p2", "to": "p3", "chips": 1}, END)
    page = host.get("games/1/").text
    told = text_of(page)
    assert "1 Dai Winner 8 2 Chie 5 3 Ben 3 – Aki left early 18" in told
    assert "3 chips are still in the pot." in told
    assert "Ben Start 10 Fees −2 Penalties −3 Ceremony paid −1 Ceremony won 0 Pots won 0 Corrections −1 Total 3" in told
    assert "Dai Start 7 Fees −1 Penalties 0 Ceremony paid 0 Ceremony won +2 Pots won 0 Total 8" in told
    assert "Dai Chie Ben Aki Start – 10 10 10 1-1 – 8 9 9 1-2 – 6 9 9 1-3 – 6 6 9 1-4 – 6 6 18 2-1 8 5 3 –" in told
    assert "Biggest pot (set 1) Aki 9 chips" in told
    for link in ("ledger", "ledger.csv", "record.json"):
        assert f'/games/1/{link}"' in page
        assert host.get(f"games/1/{link}").status_code == 200


@pytest.mark.parametrize(
    ("move", "expected"),
    [("-4", "Before the first move"), ("2", "Ben 8 ↓1"), ("99", "Move 3 of 3"), ("x", "The race for chips")],
)
def test_stepping_shows_the_table_after_a_move(device, move, expected):
    host = device().start_game(NAMES, chips=10)
    host.play(START_SET, outs(2), END)
    assert expected in text_of(host.get("games/1/", move=move).text)


def test_a_game_with_no_rounds_has_a_story_but_no_chart(device):
    page = device().start_game(NAMES).get("games/1/").text
    assert "Standings so far" in page
    assert "<svg" not in page


def test_thousands_of_rounds_make_a_short_line():
    everyone_out = {"do": "outs", "who": NAMES}
    moves = [START_SET, *[everyone_out] * 3000, END]
    record = json.dumps({"format": 1, "game": "kuku21", "players": NAMES, "moves": moves})
    story = Story(log_of(record))
    assert story.rounds == 3001
    assert max(len(each.line) for each in story.standings) < 2000


def test_a_long_table_of_rounds_comes_in_pages(device):
    host = device().start_game(NAMES)
    host.play(START_SET)
    for _ in range(10):
        assert host.log(*[outs(1, 2, 3)] * 16).status_code == 200
    first, last = (host.get("games/1/", page=page).text for page in (1, 99))
    assert [len(re.findall(r'scope="row">\s*<a', page)) for page in (first, last)] == [100, 61]
    assert 'href="?page=2#counts"' in first


def test_a_long_series_keeps_its_peak_and_its_gap():
    values = [5] * 4000 + [None] * 2000 + [5] * 4000
    values[1234] = 93
    chart = Chart(len(values), 93)
    line = chart.line(values)
    assert (chart.top, line.count("M")) == (100, 2)
    assert f" 1234 {chart.y(93)} " in line
    assert len(line.split()) < 400


@given(st.lists(st.integers(0, 60), min_size=2, max_size=16))
def test_the_first_two_faces_always_have_room_and_no_two_overlap(ends):
    chart = Chart(10, max(ends))
    columns = chart.face_columns(ends)
    assert columns[0] == 0 and columns[1] is not None
    for column in (0, 1):
        heights = sorted(chart.y(end) for end, its in zip(ends, columns, strict=True) if its == column)
        assert all(below - above >= FACE_ROOM for above, below in pairwise(heights))


def test_a_close_second_has_its_face_beside_the_winners():
    assert Chart(10, 40).face_columns([34, 33, 32, 29, 26, 20]) == [0, 1, None, 0, 1, 0]


def highlights_of(*moves):
    record = json.dumps({"format": 1, "game": "kuku21", "players": ["p1", "p2", "p3"], "moves": moves})
    log = log_of(record)
    assert len(log.steps) == len(moves)
    return [tuple(each) for each in Story(log).highlights]


def test_what_did_not_happen_is_no_highlight():
    assert highlights_of() == highlights_of(START_SET, outs(1), outs(2), END) == []
    assert highlights_of(START_SET, outs(1), outs(1), outs(2), outs(1, 2)) == [("pot", ("p3",), 9, 1)]


def test_one_ceremony_is_no_highlight_but_two_are():
    a_round = [{"do": "ceremony", "by": "p2"}, outs(1)]
    assert highlights_of(START_SET, *a_round) == []
    assert highlights_of(START_SET, *a_round, *a_round) == [("ceremonies", ("p2",), 2, None)]


def test_a_comeback_runs_from_a_low_place_to_the_end_and_a_tie_names_everyone():
    first = [START_SET, {"do": "ceremony", "by": "p2"}, outs(1), outs(1), outs(1), outs(1, 2)]
    second = [START_SET, {"do": "ceremony", "by": "p1"}, outs(3), outs(3), outs(3), outs(2, 3)]
    assert highlights_of(*first, *second) == [
        ("pot", ("p3", "p1"), 9, None),
        ("comeback", ("p1",), 10, 1),
    ]
    assert "comeback" not in [kind for kind, *_ in highlights_of(*first, *second, {"do": "leave", "who": "p1"})]


def test_nobody_who_came_joint_last_made_a_comeback():
    def pays(payer, payee, chips):
        return {"do": "adjust", "from": payer, "to": payee, "chips": chips}

    low = [START_SET, pays("p1", "p2", 6), outs(1)]
    assert highlights_of(*low, pays("p3", "p1", 4), END) == [("comeback", ("p1",), 4, 1)]
    assert highlights_of(*low, pays("p2", "p1", 1), pays("p3", "p1", 3), END) == []


def test_a_frozen_game_of_either_kind_is_told_from_what_was_stored(device, own_app):
    host = device(at=own_app).start_game(NAMES, chips=10)
    host.play(START_SET, outs(2), END)
    host.post("again", lobby=1)
    host.post("plan", game="shy_bear", first="p1")
    host.post("start")
    host.play({"do": "guess", "by": "p1", "card": "honey", "right": True})
    freeze(own_app, host, 1, lambda summary: summary["chips"].update(p2=77))
    freeze(own_app, host, 2, lambda summary: summary.update(winner="p3"))

    whole = text_of(host.get("games/1/").text)
    assert "since been corrected" in whole
    assert "Ben: 77" in whole
    assert "Ben: 10" in text_of(host.get("games/1/", move=0).text)
    assert re.search("Ben: 8 .* Move 2 Ben .*pays 1", text_of(host.get("games/1/", move=2).text))

    assert host.get("games/2/").status_code == 403
    host.post("again")
    assert "Chie won." in text_of(host.get("games/2/").text)
    assert "Aki guesses Honey: right!" in text_of(host.get("games/2/", move=1).text)
