"""People who go by their animal until they have a name."""

import json
import re
from urllib.parse import unquote

import pytest

from tests.support.device import text_of
from tests.support.ledger_tour import START, outs

ANIMALS = ["Rabbit", "Chick", "Frog", "Fox"]


def table_for(host, count, **fields):
    host.base = host.submit("/tables", game="kuku21", count=count, **fields).headers["Location"].rstrip("/")
    host.look()
    return host


def lineup(reader):
    return [text_of(name) for name in re.findall(r'<bdi class="name".*?</bdi>', reader.look())]


@pytest.fixture
def host(device):
    return table_for(device(), 4)


@pytest.fixture
def playing(host):
    host.post("start")
    host.play(START, outs(1))
    return host


@pytest.fixture
def played(playing):
    playing.play({"do": "end"})
    return playing


def standings(keeper, group):
    """How many games each regular has in the league."""
    rows = keeper.get(f"{group}results.csv").text
    return {name: rows.count(name) for name in (*ANIMALS, "きつね", "Ben") if name in rows}


def regulars(keeper, group):
    return re.findall(r'class="name">(.*?)</span>', keeper.get(f"{group}night").text)


def test_each_reader_sees_the_animals_in_their_own_language(device, host):
    assert lineup(host) == ANIMALS
    assert lineup(device("ja").watch(host.code())) == ["うさぎ", "ひよこ", "かえる", "きつね"]
    assert "Rabbit, Chick, Frog, Fox" in text_of(host.get("/").text)


def test_an_animal_follows_its_face_and_is_never_confused_with_a_name(host):
    host.post("people/p1/face", face="crab")
    host.post("people/p2", name="fox", was="")
    assert lineup(host) == ["Crab", "fox", "Frog", "Fox 2"]


def test_names_typed_in_the_lobby_take_the_animals_seats_before_any_more(device):
    host = table_for(device(), 4, name="Aki")
    device().sit(host.code(), "Ben")
    assert lineup(host) == ["Aki", "Ben", "Frog", "Fox"]
    host.post("people", name="Chie, Dai, Emi")
    assert lineup(host) == ["Aki", "Ben", "Chie", "Dai", "Emi"]


def test_a_name_typed_by_mistake_gives_the_seat_back_to_its_animal(device):
    host = table_for(device(), 3, name="Aki")
    device().sit(host.code(), "Ak").submit("seat", person="p1")
    assert lineup(host) == ["Aki", "Chick", "Frog"]


def test_the_number_can_be_changed_but_drops_only_animals_that_nobody_is(device, host):
    device().watch(host.code()).submit("seat", animal="p4")
    host.post("people/p3", name="Ben")
    for _ in range(2):
        host.post("headcount", count=3)
    assert lineup(host) == ["Rabbit", "Ben", "Fox"]
    host.post("people/p1", name="Aki")
    assert "3 people here have a name or a phone" in text_of(host.post("headcount", count=2).text)
    assert "2 to 12" in text_of(host.post("headcount", count=13).text)
    assert lineup(host) == ["Aki", "Ben", "Fox"]


def test_once_play_has_begun_a_phone_must_say_which_animal_it_is(device, playing):
    ben, chie, before = device().watch(playing.code()), device().watch(playing.code()), playing.chips()
    assert "Which animal have you been playing as?" in text_of(ben.submit("seat", name="Ben").text)
    ben.submit("seat", name="Ben", animal="p2")
    ben.submit("seat", name="Ben", animal="p1")
    assert "just taken that animal" in text_of(chie.submit("seat", name="Chie", animal="p1").text)
    assert playing.chips() == {"Ben": before.pop("Rabbit"), **before}
    chie.submit("seat", name="Chie", new="")
    assert "Chie" in text_of(playing.get("sheet/people").text)


def test_an_animal_can_be_picked_first_and_named_later(device, playing):
    late = device("ja").watch(playing.code())
    late.submit("seat", name="きつね")
    assert "Fox" in playing.chips()
    late.submit("seat", name="みほ")
    assert set(playing.chips()) == {"Rabbit", "Chick", "Frog", "みほ"}


def test_animals_stay_out_of_a_group_until_they_are_named(played):
    group = played.submit("host/group", title="Fridays").headers["Location"]
    assert (regulars(played, group), standings(played, group)) == ([], {})
    played.post("people/p1", name="Ben")
    assert (len(regulars(played, group)), standings(played, group)) == (1, {"Ben": 1})
    assert "Someone with no name won" in text_of(played.get(group).text)


def test_a_record_brings_its_animals_back_as_animals(device, played):
    record = device("ja").watch(played.code()).get("games/1/record.json")
    assert record.json()["players"][3] == "きつね"
    keeper = device().make_table()
    group = keeper.submit("host/group", title="Fridays").headers["Location"]
    answer = keeper.submit("/import", files={"record": record.content}, group=group.split("/")[2])
    keeper.base = answer.headers["Location"].partition("/games")[0]
    assert keeper.get("games/1/record.json").json()["players"] == ANIMALS
    assert (regulars(keeper, group), standings(keeper, group)) == ([], {})
    keeper.post("people/p4", name="Ben")
    assert standings(keeper, group) == {"Ben": 1}


def test_bg_stats_is_sent_only_those_with_a_name(played):
    played.post("people/p2", name="Ben")
    link = re.search(r'createPlay.html\?data=([^"]+)', played.get("games/1/share").text)[1]
    assert [player["name"] for player in json.loads(unquote(link))["players"]] == ["Ben"]
