import re

import pytest

from tests.support.device import Device, text_of
from tests.support.ledger_tour import START, Preview, moves, news, outs, tap
from tests.support.names import LONG_NAMES

NAMES = ["Aki", "Ben", "Chie", "Dan"]


@pytest.fixture
def host(device):
    host = device().start_game(NAMES)
    host.play(START, outs(1), outs(3), outs(4))
    return host


def test_a_forgotten_ceremony_is_one_entry_that_can_be_undone_and_redone(host, device):
    before, logged = host.chips(), moves(host)
    preview = Preview(host, "amend/1/1", ceremony="p2", out="p1")
    assert "Aki, Chie and Dan each give 1 to Ben." in preview.text
    assert moves(host) == logged
    assert preview.apply().status_code == 303
    after = {"Aki": 12, "Ben": 17, "Chie": 11, "Dan": 10}
    assert host.chips() == after
    assert moves(host) == [START, {"do": "ceremony", "by": "Ben"}, *logged[1:]]
    assert "Aki、Chie、DanはBenに1点ずつ渡す。" in news(device("ja").watch(host.code()))
    tap(host, "undo")
    assert (host.chips(), moves(host)) == (before, logged)
    assert "Ben gives 1 each to Aki, Chie and Dan." in news(host)
    tap(host, "redo")
    assert host.chips() == after
    assert "do this instead: Aki, Chie and Dan each give 1 to Ben." in news(host)


def test_a_pot_already_won_is_settled_with_its_winner(host):
    host.play(outs(1, 3, 4), START)
    assert "Dan gives 2 to Ben." in Preview(host, "amend/1/2", out=["p3", "p4"]).text


def test_a_change_in_who_is_alive_is_told(host):
    host.play(outs(1))
    text = Preview(host, "amend/1/4", out="p3").text
    assert "No chips change hands. Aki is back in the set: turn the survival card back. Chie is out of the" in text


def test_an_amendment_can_reopen_a_game_and_end_one(device):
    host = device().start_game(NAMES[:2], chips="3")
    host.play(START, outs(1), outs(1))
    Preview(host, "amend/1/1", out="p2").apply()
    assert "It is now set 1, round 3, with Aki and Ben alive. This is no longer the last set." in news(host)
    tap(host, "undo")
    assert "The game is won by Ben." in news(host)


def test_a_later_move_that_no_longer_fits_is_named_and_nothing_changes(host):
    host.play(outs(1), outs(2))
    logged = moves(host)
    preview = Preview(host, "amend/1/4", out="p2")
    assert "Move 6, in set 1, round 5: Ben drops out" in preview.text
    assert "After the amendment: Ben has dropped out of this set." in preview.text
    assert preview.form == {}
    assert host.submit(preview.path, id="anyway", version=host.version).status_code == 422
    assert moves(host) == logged


def test_a_round_restated_by_its_results_says_so(device):
    host = device().start_game(NAMES[:2])
    host.play(START, {"do": "stay", "by": "p2"}, {"do": "stay", "by": "p1"}, outs(1))
    assert "kept by its results alone" in Preview(host, "amend/1/1", ceremony="p2", out="p1").text
    assert "kept by its results alone" not in Preview(host, "amend/1/1", out="p2").text


def test_a_preview_that_the_table_has_overtaken_is_shown_afresh(host):
    preview = Preview(host, "amend/1/1", out="p2")
    host.play(outs(1))
    logged, answer = moves(host), preview.apply()
    assert answer.status_code == 409
    assert "moved on after the preview" in answer.text
    assert f'name="version" value="{host.version}"' in answer.text
    assert moves(host) == logged


def test_sending_twice_or_from_two_phones_amends_once(host, device):
    mine = Preview(host, "amend/1/1", out="p2")
    theirs = Preview(device().sit(host.code(), "Ben"), "amend/1/1", out="p2")
    assert [each.apply().status_code for each in (mine, mine, theirs)] == [303] * 3
    tap(host, "undo")
    assert mine.apply().status_code == 303
    assert moves(host)[1]["who"] == ["Aki"]


def test_only_players_amend_and_only_finished_rounds_of_the_current_game(host, device):
    watcher = device().watch(host.code())
    assert [watcher.get(f"games/1/{page}").status_code for page in ("amend/1/1", "recount")] == [403, 403]
    assert watcher.submit("games/1/amend/1/1?preview=1&out=p2", id="a", version=host.version).status_code == 403
    assert [host.get(f"games/1/amend/{place}").status_code for place in ("1/4", "1/0", "2/1", "0/0")] == [404] * 4
    host.play({"do": "end"})
    preview = Preview(host, "amend/1/1", out="p2")
    assert host.post("again").status_code == 200
    assert "ending is final" in text_of(preview.apply().text)


def test_an_amendment_and_its_undo_survive_a_restart(own_app):
    host = Device(own_app.url, transport=own_app.transport).start_game(NAMES)
    host.play(START, outs(1), outs(3))
    Preview(host, "amend/1/1", out="p2").apply()
    own_app.restart()
    assert "Ben gives 1 to Aki." in news(host)
    tap(host, "undo")
    assert host.chips() == {"Aki": 13, "Ben": 14, "Chie": 12, "Dan": 14}


def test_twelve_long_names_hear_of_a_ceremony_in_one_sentence(device):
    host = device().start_game(LONG_NAMES)
    host.play(START, outs(1), outs(2))
    Preview(host, "amend/1/1", ceremony="p3", out="p1").apply()
    assert "… takes 1 from each of the other 11." in news(host)


def test_a_recount_corrects_the_ledger_as_one_entry(host):
    before = host.chips()
    preview = Preview(host, "recount", p1="１５", p2="13", pot="9")
    assert "If the ledger is right Aki gives 1 to the pot. Aki gives 1 to Ben." in preview.text
    assert "Aki: 13 → 15 Ben: 14 → 13 Pot: 10 → 9" in preview.text
    assert [preview.apply().status_code for _ in range(2)] == [303, 303]
    assert host.chips() == before | {"Aki": 15, "Ben": 13}
    assert "Leave them where they are" in news(host)
    assert "Undo: the recount" in host.look()
    tap(host, "undo")
    assert host.chips() == before
    assert "Undone: the recount. Leave the chips where they are." in news(host)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("11", "You counted 58 in all, but 60 are in play: 2 missing."),
        ("14", "You counted 61 in all, but only 60 are in play: 1 too many."),
        ("lots", "Aki: enter a whole number"),
        ("13", "The chips match the ledger."),
    ],
)
def test_a_recount_with_nothing_to_offer_says_why_and_keeps_what_was_typed(host, typed, message):
    preview = Preview(host, "recount", p1=typed, p2="14")
    assert message in preview.text
    assert preview.form == {}
    assert f'name="p1" value="{typed}"' in preview.answer.text


def test_chips_that_had_already_moved_are_not_asked_for_again(own_app, device):
    host = device(at=own_app).start_game(NAMES)
    host.play(START, outs(1), outs(3))
    preview = Preview(host, "amend/1/1", ceremony="p2", out="p1")
    assert "Have the real chips already moved" in preview.text
    assert "recounted" not in preview.text
    assert preview.apply(moved="counted").status_code == 422
    preview.apply(moved="yes")
    own_app.restart()
    assert host.chips() == {"Aki": 12, "Ben": 17, "Chie": 11, "Dan": 13}
    assert "leave them where they are" in news(host)
    assert "give" not in news(host)
    tap(host, "undo")
    assert news(host).endswith("Leave the chips where they are.")
    assert not re.search("[↑↓]", host.look())


@pytest.mark.parametrize("rounds_before", [0, 1, 2])
@pytest.mark.parametrize(("moved", "ben_has"), [("counted", 17), ("no", 20), ("since", 20)])
def test_a_ceremony_that_a_recount_took_in_is_not_counted_twice(device, rounds_before, moved, ben_has):
    host, rounds = device().start_game(NAMES), [outs(1), outs(3), outs(4)]
    host.play(START, *rounds[:rounds_before])
    really = {f"p{n}": chips + (3 if name == "Ben" else -1) for n, (name, chips) in enumerate(host.chips().items(), 1)}
    Preview(host, "recount", **really).apply()
    host.play(*rounds[rounds_before:])
    preview = Preview(host, "amend/1/1", ceremony="p2", out="p1")
    assert "The chips were recounted after this round." in preview.text
    assert preview.apply(moved=moved).status_code == 303
    assert host.chips()["Ben"] == ben_has
    assert {"do": "ceremony", "by": "Ben"} in moves(host)
    assert any(move["do"] == "adjust" for move in moves(host)) == (moved != "counted")
    assert ("each give 1 to Ben" in news(host)) == (moved == "no")


def test_a_later_correction_by_hand_is_pointed_out(host):
    host.play({"do": "adjust", "from": "p2", "to": "p1", "chips": 1})
    assert "corrected by hand after this round" in Preview(host, "amend/1/1", out="p2").text


@pytest.mark.parametrize(
    ("ending", "counted", "winner"),
    [
        ({"do": "end"}, {"p1": 15, "p2": 12}, "Aki"),
        (outs(1, 2, 3), {"p4": 15, "p2": 20}, "Ben"),
        (outs(1, 2, 3), {"p4": 2, "p2": 33}, "Ben"),  # Fewer than the pot that Dan has just won.
        (outs(1, 2, 3), {"p4": 11, "pot": 10}, "Ben"),
    ],
)
def test_a_finished_game_can_be_recounted_and_may_change_its_winner(device, ending, counted, winner):
    host = device().start_game(NAMES, sets=1)
    host.play(START, outs(1), outs(3), outs(4), ending)
    before, logged = host.chips(), moves(host)
    assert "/recount" in host.get("games/1/ledger").text
    assert Preview(host, "recount", **counted).apply().status_code == 303
    assert host.chips() == before | {NAMES[int(p[1]) - 1]: n for p, n in counted.items() if p != "pot"}
    assert f"🏆 {winner} " in text_of(host.get("games/1/share").text)
    assert "Undo: the recount" in text_of(host.look())
    tap(host, "undo")
    assert moves(host) == logged


def test_a_recount_is_stored_in_no_language_and_a_note_does_not_make_one(device):
    host = device("ja").start_game(NAMES)
    host.play(START, {"do": "adjust", "from": "p3", "to": "p4", "chips": 1, "note": "数え直し"}, outs(1))
    assert "数え直しがありました" not in Preview(host, "amend/1/1", out="p2").text
    Preview(host, "recount", p1=12, p2=15).apply()
    assert "数え直しと手動の訂正" in Preview(host, "amend/1/1", out="p2").text
    assert moves(host)[-1] == {"do": "adjust", "from": "Aki", "to": "Ben", "chips": 1, "recount": True}
    reader = device().watch(host.code())
    assert [row.split(",")[-1] for row in reader.get("games/1/ledger.csv").text.split()[-3:]] == [
        "数え直し",
        "",
        "Recount",
    ]
    assert re.search("Dan now 15 数え直し .* Ben now 15 Recount", text_of(reader.get("games/1/ledger").text))
