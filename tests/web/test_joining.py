import re

import pytest

from companion.editions.server.addresses import Addresses, Interface, ranked
from companion.games import GAMES
from tests.support.device import text_of

START_SET = {"do": "start_set"}


def lineup(device):
    return re.findall(r'class="name"[^>]*>([^<]*)<', device.look())


def test_a_code_works_however_it_is_typed(device):
    host = device().make_table()
    code = host.code()
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
    for typed in (code.lower(), f" {code[:3]} {code[3:]}", wide):
        assert device().get("/j", code=typed).headers["Location"] == f"{host.base}/seat"


def test_a_wrong_code_is_explained_in_the_readers_language_and_kept(device):
    answer = device("ja,en;q=0.5").get("/j", code="AAAAAA")
    assert answer.status_code == 404
    assert "そのコードのテーブルはありません" in answer.text and 'value="AAAAAA"' in answer.text


@pytest.mark.parametrize("twin", ["ann lee", "ＡＮＮ　Ｌｅｅ", "  Ann   Lee "])
def test_names_that_differ_in_case_width_or_spacing_are_one_name(device, twin):
    host = device().make_table(name="Ann Lee")
    refused = device().watch(host.code()).submit("seat", name=twin)
    assert refused.status_code == 422 and "If that is you" in refused.text
    assert "already at this table" in host.post("people", name=twin).text
    assert lineup(host) == ["Ann Lee"]


@pytest.mark.parametrize(
    ("name", "message"),
    [(" ", "type a name"), ("\u200b", "type a name"), ("x" * 41, "up to 40"), ("a\x1b[2J", "control characters")],
)
def test_a_bad_name_gets_a_plain_message(device, name, message):
    host = device().make_table()
    assert message in device().watch(host.code()).submit("seat", name=name).text
    assert lineup(host) == []


def test_someone_added_without_a_phone_can_claim_their_seat_and_the_table_is_told(device):
    host = device().make_table(name="Aki")
    host.post("people", name="Ben")
    assert 'data-me="p2"' in device().sit(host.code(), "ben").look()
    assert "Ben has joined by phone" in text_of(host.look())


def test_seats_first_dealer_and_options_carry_into_the_game(device):
    host = device().make_table(name="Aki")
    for name in ("Ben", "Chie", "Typo"):
        host.post("people", name=name)
    host.post("people/p4", remove="yes")
    host.post("people/p2", name="Benji")
    host.post("order", order=["p3", "p1"])
    host.post("plan", first="p2", chips="２０")
    host.post("start")
    assert list(host.chips().items()) == [("Chie", 20), ("Aki", 20), ("Benji", 20)]
    assert "Benji deals round 1" in text_of(host.log(START_SET).text)


def test_drawing_lots_can_pick_anyone(device):
    host = device().make_table(name="Aki")
    host.post("people", name="Ben")
    drawn = {re.search(r"by lot: (\w+)", text_of(host.post("plan", draw="1").text))[1] for _ in range(40)}
    assert drawn == {"Aki", "Ben"}


def test_a_game_does_not_start_with_too_few_or_a_bad_option(device):
    host = device().make_table(name="Aki")
    assert "needs 2 to 12 players" in host.post("start").text
    assert "from 1 to 999" in host.post("plan", chips="1000").text
    assert "all_out" in host.post("plan", all_out="sulk").text


def test_a_late_arrival_is_dealt_in_at_the_next_set(device):
    host = device().start_game(["Aki", "Ben"])
    host.play(START_SET)
    device().sit(host.code(), "Chie")
    assert "Joining at the next set: Chie" in text_of(host.look())
    host.play(*[{"do": "outs", "who": ["p2"]}] * 4)
    moves = re.search(r"id=\"start-set\"[^>]*value='([^']*)'", host.look())[1]
    assert "give them 15 chips" in host.post("log", moves=moves).text
    assert host.chips() == {"Aki": 21, "Ben": 7, "Chie": 14}


def test_a_leaver_stays_out_until_they_ask_and_then_gets_their_old_seat_and_chips(device):
    host = device().start_game(["Aki", "Ben", "Chie"])
    host.play(START_SET, {"do": "leave", "who": "p2"})
    assert "Joining at the next set" not in host.look()
    assert "Deal Ben in at the next set" in text_of(host.get("sheet/join").text)
    host.post("people/p2", playing="yes")
    host.play(*[{"do": "outs", "who": ["p3"]}] * 4)
    host.post("log", moves=re.search(r"id=\"start-set\"[^>]*value='([^']*)'", host.look())[1])
    assert list(host.chips().items()) == [("Aki", 22), ("Ben", 13), ("Chie", 7)]


def test_sitting_a_game_out_moves_nobodys_seat(device):
    host = device().make_table("shy_bear", "Aki")
    for name in ("Ben", "Chie", "Dai"):
        host.post("people", name=name)
    host.post("players", playing=["p1", "p4"])
    host.post("start")
    host.play({"do": "end"})
    host.post("again", lobby="1")
    assert lineup(host) == ["Aki", "Ben", "Chie", "Dai"]


def test_play_again_by_mistake_can_be_taken_back_until_something_is_logged(device):
    host = device().start_game(["Aki", "Ben"])
    host.play(START_SET, {"do": "end"})
    for path in ("again", "unstart", "back"):
        assert host.post(path).status_code == 200
    assert "Round 1" in host.post("log", undo="1").text
    assert "already started" in host.post("unstart").text


def test_the_same_table_plays_again_with_its_seats_options_and_the_next_dealer(device):
    host = device().start_game(["Aki", "Ben", "Chie", "Dai"], chips="9")
    assert "Finish or stop" in host.post("again").text
    host.play({"do": "reseat", "order": ["p1", "p3", "p2", "p4"]}, {"do": "leave", "who": "p4"}, {"do": "end"})
    ended = host.version
    host.post("again")
    host.post("again", version=ended)
    assert host.version == "2.0"
    assert list(host.chips().items()) == [("Aki", 9), ("Chie", 9), ("Ben", 9)]
    assert "Chie deals round 1" in text_of(host.log(START_SET).text)
    assert "earlier game" in host.post("log", undo="1", version=ended).text


def test_a_rename_reaches_the_whole_log_and_a_player_cannot_be_erased(device):
    host = device().start_game(["Aki", "Ben"])
    host.play(START_SET, {"do": "outs", "who": ["p2"]})
    assert "ベン is out" in text_of(host.post("people/p2", name="ベン").text)
    assert host.post("people/p2", remove="yes").status_code == 422


def test_typing_a_listed_name_asks_even_if_that_person_has_no_phone(device):
    host = device().make_table(name="Aki")
    host.post("people", name="Ben")
    guest = device().watch(host.code())
    assert "Yes, I am Ben" in text_of(guest.submit("seat", name="ben").text)
    assert 'data-me=""' in guest.look()


@pytest.mark.parametrize(
    ("first", "second", "seated"),
    [
        ({"name": "Chei"}, {"name": "Chie"}, ["Aki", "Ben", "Chie"]),
        ({"name": "Bne"}, {"person": "p2"}, ["Aki", "Ben"]),
        ({"person": "p2"}, {"name": "Chie"}, ["Aki", "Ben", "Chie"]),
        ({"name": "Chie"}, {"name": "Dai", "other": 1}, ["Aki", "Ben", "Chie", "Dai"]),
    ],
)
def test_sitting_again_corrects_ones_own_name_and_nobody_elses(device, first, second, seated):
    host = device().make_table(name="Aki")
    host.post("people", name="Ben")
    guest = device().watch(host.code())
    assert [guest.submit("seat", **form).status_code for form in (first, second)] == [303, 303]
    assert lineup(host) == seated


def test_a_change_of_game_and_back_deals_in_those_who_lacked_a_seat_but_not_a_leaver(device):
    host = device().start_game(["Aki", "Ben", "Chie", "Dai", "Emi", "Fumi", "Gen"])
    host.play(START_SET, {"do": "leave", "who": "p2"}, {"do": "end"})
    host.post("again", lobby="1")
    host.post("plan", game="shy_bear")
    host.post("players", playing=["p3", "p4", "p5", "p6"])
    host.post("people/p3", playing="no")
    host.post("plan", game="kuku21")
    host.post("start")
    assert list(host.chips()) == ["Aki", "Dai", "Emi", "Fumi", "Gen"]


@pytest.mark.parametrize("form", [{"playing": "no"}, {"remove": "yes"}])
def test_the_lot_is_not_announced_once_its_winner_is_out(device, form):
    host = device().make_table(name="Aki")
    host.post("people", name="Ben, Chie")
    drawn = re.search(r"by lot: (\w+)", text_of(host.post("plan", draw="1").text))[1]
    assert "by lot" not in host.post(f"people/p{lineup(host).index(drawn) + 1}", **form).text


def test_undoing_to_the_start_leads_back_to_the_set_up_and_uses_no_number(device):
    host = device().start_game(["Aki", "Ben", "Chie"])
    host.play(START_SET, {"do": "leave", "who": "p2"})
    host.post("log", back_to="1")
    assert "sheet/unstart" in host.look() and "can no longer be redone" in host.get("sheet/unstart").text
    host.post("unstart")
    host.post("start")
    assert (host.version, list(host.chips())) == ("1.0", ["Aki", "Ben", "Chie"])


def test_the_coach_is_for_a_first_game(server, device):
    host = device().start_game(["Aki", "Ben"])
    host.post("coach", on="1")
    host.play({"do": "end"})
    table_id = host.base.rpartition("/")[2]
    assert server.store.table(table_id).coached
    host.post("again")
    assert not server.store.table(table_id).coached


def test_a_browser_that_is_not_at_the_table_is_shown_the_way_in(device):
    host, second = device().make_table(name="Aki"), device()
    assert 'name="code"' in second.get(f"{host.base}/").text
    host.post("host/lock", locked="yes")
    assert "If you are the host" in second.get("/j", code=host.code()).text


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("game", GAMES)
def test_the_update_of_a_full_lobby_lists_only_some(device, game, lang):
    host = device(lang).make_table(game, "Aki")
    host.post("people", name=",".join(f"{n}{'寿限無' * 12}" for n in range(39)))
    update = host.post("plan", draw="1")
    assert 'id="others"' in update.text and update.text.count('id="person-') <= 12


def test_wifi_is_preferred_to_vpn_and_container_interfaces_and_loopback_is_never_offered():
    names = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "utun3": "10.8.0.2",
        "eth0": "10.0.0.7",
        "wlan0": "192.168.1.5",
    }
    order = [interface.name for interface in ranked([Interface(*pair) for pair in names.items()])]
    assert order == ["wlan0", "eth0", "docker0", "utun3"]
    assert Addresses("127.0.0.1", 8021).for_phones() is None
    assert Addresses("127.0.0.1", 8021, "https://cards.example").for_phones() == "https://cards.example"
