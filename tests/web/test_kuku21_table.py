"""What Kuku21's table shows and says."""

import html
import json
import math
import re

import pytest

from companion.games.codec import dump
from companion.games.interface import Player
from companion.rulebook import rulings
from companion.screens.kuku21 import coach, ring
from tests.kuku21.real_table import RealTable
from tests.support.device import text_of
from tests.support.names import LONG_NAMES

NAMES = ["Aki", "Ben", "Chie", "Dan", "Emi", "Finn"]
START_SET, END = {"do": "start_set"}, {"do": "end"}


def outs(*numbers):
    return {"do": "outs", "who": [f"p{n}" for n in numbers]}


def by(number, do, **fields):
    return {"do": do, "by": f"p{number}", **fields}


def part(host, name):
    return re.search(rf'<div id="{name}".*?</div>', host.look(), re.S)[0]


def news(host):
    return text_of(part(host, "news"))


def todo(host):
    return [text_of(line) for line in re.findall(r'<p class="todo.*?</p>', part(host, "news"))]


def spoken(host):
    return [html.unescape(words) for words in re.findall(r'data-say="([^"]+)"', part(host, "news"))]


def flights(host):
    return html.unescape(re.search(r'data-flights="([^"]*)"', host.look())[1])


def arrows(host):
    """Each arrow's kind, and how many seats it starts from or goes through."""
    found = re.findall(r'class="arrow (\w+)".*?<path[^>]*>\s*<path d="([^"]*)"', host.look())
    return {kind: stops.count("h0") for kind, stops in found}


def points(path):
    return [tuple(map(int, pair)) for pair in re.findall(r"(\d+),(\d+)", path)]


@pytest.mark.parametrize("count", range(2, 13))
def test_an_arrow_to_each_neighbour_makes_one_counter_clockwise_lap(count):
    seats = [Player(f"p{n}") for n in range(count)]
    assert [player for side in ring.sides(seats) for player in side] == seats
    swept = 0
    for asker, asked in zip(seats, seats[1:] + seats[:1], strict=True):
        line = points(ring.arrow("request", seats, [asker, asked]).line)
        assert math.dist(points(ring.arrow("cat", seats, [asked, asker], backwards=True).line)[-1], line[0]) < 20
        start, end = (math.atan2(ring.HEIGHT / 2 - y, x - ring.WIDTH / 2) for x, y in (line[0], line[-1]))
        swept += (end - start) % math.tau
        assert math.dist(points(ring.arrow("request", seats, [asker, None]).line)[-1], ring.DECK) < 16
    assert swept == pytest.approx(math.tau, abs=0.05)


def test_an_arrow_to_a_corner_seat_aims_at_it_and_not_along_the_rim():
    seats = [Player(f"p{n}") for n in range(12)]
    *_, (x, y), (to_x, to_y) = points(ring.arrow("next", seats, seats[2:4]).line)
    assert to_x > x and to_y > y


def test_a_request_a_through_and_the_cats_path_are_drawn(device):
    host = device().start_game(NAMES)
    host.play(START_SET)
    assert arrows(host) == {}
    host.post("logging", by="turns")
    assert arrows(host) == {"next": 1}
    host.play(by(2, "ask"), by(3, "through"), by(4, "through"))
    assert arrows(host) == {"request": 3}
    assert re.findall(r'id="(\w+)" class="seat (\w+)"', host.look()) == [
        ("p2", "turn"),
        ("p3", "through"),
        ("p4", "through"),
        ("p5", "asked"),
    ]
    host.play(by(5, "accept"))
    assert flights(host) == "back:p2>p5 back:p5>p2"
    host.play(by(3, "stay"), by(4, "stay"), by(5, "ask"), by(6, "refuse", card=18))
    assert arrows(host) == {"next": 1, "cat": 2}
    assert flights(host) == "back:p5>p2 chip:p2>pot"
    host.post("log", undo="1")
    assert (flights(host), arrows(host)) == ("", {"request": 1})


def test_a_cat_from_the_deck_on_the_drawers_own_card_has_no_path(device):
    host = device().start_game(NAMES[:3])
    host.play(START_SET, by(2, "stay"), by(3, "stay"), by(1, "ask"), by(1, "draw", card=18))
    assert arrows(host) == {}
    assert "Cat! Aki had it first, so is out, and pays 1 into the pot." in todo(host)
    assert "dealt to" not in news(host)


def test_a_set_says_when_to_deal_and_when_to_turn_the_survival_cards(device):
    host = device().start_game(NAMES[:3], sets=2)
    assert "Before set 1 of 2" in host.look()
    host.play(START_SET)
    assert todo(host)[-1] == "Aki deals round 1: one card each."
    host.play(outs(1), outs(1), outs(1), outs(1))
    assert todo(host)[0] == "Aki drops out: turn the survival card to 死 (dead)."
    host.play(outs(2))
    assert todo(host) == ["Chie survives, and takes the pot of 9.", "Turn all the survival cards back."]
    assert flights(host) == "chip:pot>p3*9"
    host.play(START_SET)
    assert "Last set · Round 1" in host.look()


def test_people_who_owe_the_same_share_one_instruction(device):
    host = device().start_game(NAMES, chips=2)
    host.play(START_SET, outs(1, 2), outs(1, 2, 3, 4))
    assert todo(host)[:2] == [
        "Chie and Dan are out, and each pay their last 1 into the pot.",
        "4 cannot pay 2 and drop out. This is the last set.",
    ]


def test_a_crowd_is_counted_beside_the_seats_and_named_in_the_review(device):
    host = device().start_game(NAMES)
    host.play(START_SET, outs(1, 2, 3, 4, 5))
    assert todo(host)[0] == "5 are out. Each pays 1 into the pot."
    assert "Next out pays 2" in host.look()
    host.play(outs(6), END)
    assert todo(host)[0] == "5 players share the win, with 13 each."
    assert "Aki, Ben, Chie, Dan and Emi are out" in text_of(host.get("games/1/?move=2").text)


def test_the_dealer_is_only_read_aloud_when_a_turn_is_being_asked_for(device):
    host = device().start_game(NAMES)
    host.post("logging", by="turns")
    host.play(START_SET, outs(1))
    assert todo(host) == ["Aki is out, and pays 1 into the pot.", "Chie starts round 2."]
    assert "Ben, deal round 2." in spoken(host)


def test_several_who_pay_are_each_told_so_aloud(device):
    host = device().start_game(NAMES)
    host.play(START_SET, outs(1), outs(2, 3))
    assert spoken(host)[0] == "Ben and Chie, 2 each into the pot."
    host.play(outs(1, 2, 4, 6))
    assert todo(host)[0] == "4 are out. Each pays 3 into the pot."
    assert spoken(host)[0] == "Aki, Ben, Dan and Finn, 3 each into the pot."


def test_the_winner_comes_first_when_the_last_round_is_logged_again(device):
    host = device().start_game(NAMES[:3], sets=1)
    host.play(START_SET, outs(2), outs(1), outs(2), outs(1, 2))
    host.post("log", undo=host.version)
    host.play(outs(2, 3))
    assert todo(host) == ["Aki survives, and takes the pot of 9.", "Aki wins with 21 chips."]
    assert re.search(r'class="todo winner"[^>]*>[^.]*wins with', host.look()), "the styles put it first"
    assert news(host).endswith("do this instead: Chie gives 9 to Aki.")


def test_someone_who_has_dropped_out_is_not_said_to_drop_out_again(device):
    host = device().start_game(NAMES[:4], chips=7)
    host.play(START_SET, outs(1), outs(1), outs(1), outs(1), by(2, "ceremony"))
    assert "Aki cannot pay. This is the last set." in todo(host)
    assert "drop" not in news(host)


@pytest.mark.parametrize(("options", "moves"), [({"sets": 1}, []), ({"chips": 1}, [outs(1)])])
def test_nobody_is_promised_a_next_set_during_the_last(device, options, moves):
    host = device().start_game(NAMES[:4], **options)
    host.post("people", name="Gus")
    assert "Joining at the next set: Gus." in news(host)
    host.play(START_SET, *moves, {"do": "leave", "who": "p2"})
    assert "Waiting for the next game: Gus." in news(host)
    shown = host.look() + host.get("sheet/join").text + host.get("sheet/leave").text
    assert not re.search("next set|between sets|deal-me-in", shown)


def test_newcomers_who_come_together_get_their_chips_in_one_instruction(device):
    host = device().start_game(NAMES[:2])
    host.post("people", name="Chie")
    host.post("people", name="Dan")
    host.log(*json.loads(re.search(r"id=\"start-set\".*?value='(.*?)'", host.look())[1]))
    assert todo(host)[0] == "Chie and Dan join: give them 15 chips each."


def test_the_limit_on_sets_can_be_changed_among_the_options(device):
    host = device().start_game(NAMES)
    assert re.findall(r'<input name="(\w+)"', host.get("sheet/options").text) == ["sets"]
    assert host.post("log", do="options", sets="4", all_out="carry_over").status_code == 200
    assert "Before set 1 of 4" in host.look()
    assert "Carry the pot over" in news(host)


def test_instructions_have_short_spoken_forms_that_address_people_politely(device):
    host = device("ja").start_game(["ケン", "おばあちゃん", "みお"])
    host.play(START_SET, outs(3), outs(1))
    assert spoken(host) == ["ケンさん、ばに2点お願いします。", "3ラウンド目、おやはみおさんです。"]
    host.play(outs(2))
    assert spoken(host)[0] == "おばあちゃん、ばに3点お願いします。"


def test_right_to_left_names_cannot_turn_an_arrow_round(device):
    host = device().start_game(["Ann", "שרה", "דוד", "<b>"])
    host.post("logging", by="turns")
    host.play(START_SET)
    assert re.search(r"<bdi[^>]*>שרה</bdi> ⇄ <bdi[^>]*>דוד</bdi>", host.look())
    host.play(by(2, "ask"), by(3, "accept"), by(3, "ask"), by(4, "refuse", card=18))
    assert re.search(r"<bdi[^>]*>שרה</bdi> → <bdi[^>]*>דוד</bdi>", part(host, "news"))
    assert "&lt;b&gt;</bdi> refuses" in part(host, "news")


@pytest.mark.parametrize(
    ("moves", "steps", "others"),
    [
        ([outs(1), outs(2), outs(3, 4)], ["1 Emi 14", "1 Finn 14", "3 Aki 13"], ["4 Ben 12", "5 Chie 11", "5 Dan 11"]),
        ([outs(1), by(2, "ceremony")], ["1 Ben 19"], ["2 Chie 13", "2 Dan 13", "2 Emi 13", "2 Finn 13", "6 Aki 12"]),
        ([{"do": "leave", "who": "p1"}], [], [f"1 {name} 14" for name in NAMES[1:]]),
    ],
)
def test_the_podium_keeps_a_tie_together_and_leaves_out_a_leaver(device, moves, steps, others):
    host = device().start_game(NAMES)
    host.play(START_SET, *moves, END)
    for page in (host.look(), host.get("board").text):
        parts = dict(re.findall(r'<div class="(steps|others)[^>]*>(.*?)</div>', page))
        shown = [re.findall(r"<p .*?</p>", parts.get(name, "")) for name in ("steps", "others")]
        assert [[text_of(place) for place in places] for places in shown] == [steps, others]


def test_the_coach_gives_each_rule_when_it_first_matters(device):
    host = device().start_game(NAMES[:4], chips=9)
    assert 'id="coach"' not in host.look()
    host.post("coach", on="1")
    assert "Aki shuffles the 42" in text_of(part(host, "coach"))
    rules = ["loses chips and plays on", "is a Ceremony", "From round 4", "takes the whole pot", "This set is the last"]
    for move, says in [
        (START_SET, "and Ben starts"),
        (outs(1), rules[0]),
        (by(2, "ceremony"), rules[1]),
        (outs(1), "Dan starts"),
        (by(2, "ceremony"), "The round goes on"),
        (outs(1), rules[2]),
        (outs(2), "Those who dropped out get no card"),
        (outs(1, 3), rules[3]),
        (START_SET, rules[4]),
    ]:
        host.play(move)
        advice = text_of(part(host, "coach"))
        assert says in advice
        assert [rule for rule in rules if rule in advice] == [rule for rule in rules if rule == says]


def test_a_table_that_logs_only_results_hears_about_ties_in_its_first_round(device):
    host = device().start_game(NAMES)
    host.post("coach", on="1")
    host.play(START_SET)
    assert "lowest is out, both if tied" in text_of(part(host, "coach"))


def test_the_coach_cites_real_rulings():
    assert set(coach.RULINGS.values()) <= set(rulings())


@pytest.mark.parametrize("seed", [seed for seed in range(60) if len(RealTable(seed).players) == 12][:2])
def test_a_coached_game_of_twelve_is_drawn_through_runs_of_undos(device, seed):
    real = RealTable(seed).play(most_moves=70)
    host = device("ja").start_game(LONG_NAMES, first=real.first, **dump(real.options))
    host.post("logging", by="turns")
    host.post("coach", on="1")
    views = []
    for number, (_, move, _, _) in enumerate(real.history, 1):
        views.append(host.log(dump(move)))
        if number % 14 == 0:
            views += [host.post("log", **{way: "1"}) for way in ["undo"] * 4 + ["redo"] * 4]
    assert {view.status_code for view in views} == {200}


def test_a_chip_from_everyone_is_one_line_and_no_tags(device):
    def tags():
        return re.findall(r"[↑↓]\d+", host.look())

    host = device().start_game(NAMES, real_chips=False)
    host.play(START_SET)
    assert (todo(host)[0], tags()) == ("Everyone −1, for the pot.", [])
    for way in ("undo", "redo"):
        host.post("log", **{way: "1"})
        assert tags() == []
    host.play(by(2, "ceremony"))
    assert tags() == ["↑5"]
    host.play(outs(1, 2, 3, 4, 5))
    assert tags() == ["↓1"] * 5, "the news only counts so many, so the seats must show who"


def test_the_parts_follow_the_names_the_voice_and_the_table(device):
    hosts = [device().start_game(["Aki", "Ben"]), device("ja").start_game(["<Aki>", "Ben"])]
    for host in hosts:
        host.post("logging", by="turns")
        host.play(START_SET)
    english, japanese = (host.look() for host in hosts)
    assert hosts[0].base in english and hosts[0].base not in japanese
    assert "&lt;Aki&gt;" in japanese and "Aki&gt;" not in english
    assert ">Turn<" in english and ">Turn<" not in japanese

    assert hosts[0].post("people/p2", name="Benji").status_code == 200
    assert ">Ben<" not in hosts[0].look() and ">Benji<" in hosts[0].look()
