"""No write succeeds falsely, or on a picture of the table that is out of date."""

import pytest

from tests.support.device import seen_in, text_of, version_in
from tests.support.disputes import HIT_AFTER_ALL, ask, disputed_table

START_SET, END = {"do": "start_set"}, {"do": "end"}


def picture(phone):
    """What a browser would send back with a tap on the table as it is now."""
    page = phone.look()
    return {"version": version_in(page), "seen": seen_in(page)}


def stored(server, phone):
    return server.store.table(phone.base.rpartition("/")[2])


@pytest.fixture
def aki(device):
    host = device().make_table(name="Aki")
    host.post("people", name="Ben, Chie")
    return host


ORDER, PLAYERS = ("order", {"order": ["p3", "p2"]}), ("players", {"playing": ["p1", "p2"]})
CHIPS, FIRST, START = ("plan", {"chips": 9}), ("plan", {"first": "p2"}), ("start", {})
ARRIVAL, SHY_BEAR = ("people", {"name": "Dai"}), ("plan", {"game": "shy_bear"})


@pytest.mark.parametrize(
    ("quicker", "slower"),
    [
        *[(START, each) for each in (ORDER, PLAYERS, CHIPS, FIRST, SHY_BEAR, ("back", {}))],
        *[(each, START) for each in (ORDER, PLAYERS, CHIPS, FIRST, SHY_BEAR, ARRIVAL)],
        (START, ("people/p2", {"playing": "no"})),
        (ARRIVAL, ORDER),
        (ARRIVAL, PLAYERS),
        (SHY_BEAR, CHIPS),
        (CHIPS, ("plan", {"chips": 20})),
        (FIRST, ("plan", {"draw": 1})),
        (ORDER, ("order", {"order": ["p2", "p1"]})),
        (("people/p2", {"name": "Benji"}), ("people/p2", {"name": "Bennett", "was": "Ben"})),
        (("people/p2", {"name": "Benji"}), ("people/p2", {"remove": "yes", "was": "Ben"})),
    ],
    ids=str,
)
def test_a_write_that_missed_a_change_is_refused(server, aki, quicker, slower):
    seen = picture(aki)
    assert aki.post(quicker[0], **quicker[1], **seen).status_code == 200
    before = stored(server, aki)
    refused = aki.post(slower[0], **slower[1], **seen)
    assert refused.status_code == 409 and "Nothing was changed" in refused.text
    assert repr(stored(server, aki)) == repr(before)


@pytest.mark.parametrize(
    ("quicker", "slower"),
    [*[(each, each) for each in (ORDER, PLAYERS, CHIPS, FIRST, SHY_BEAR, START)], (ARRIVAL, CHIPS), (CHIPS, ORDER)],
    ids=str,
)
def test_the_same_write_or_an_unrelated_one_goes_through(aki, quicker, slower):
    seen = picture(aki)
    assert [aki.post(path, **form, **seen).status_code for path, form in (quicker, slower)] == [200, 200]


def test_a_start_is_no_success_when_another_phone_started_something_else(aki):
    seen = picture(aki)
    aki.post("plan", game="shy_bear")
    aki.post("start")
    assert aki.post("start", **seen).status_code == 409


def test_a_post_sent_again_much_later_does_not_act_again(aki):
    seen = picture(aki)
    aki.post("start", id="lost", **seen)
    aki.post("unstart")
    assert 'id="lobby"' in aki.post("start", id="lost", **seen).text


@pytest.mark.parametrize(
    ("quicker", "slower", "status"), [({}, {"lobby": 1}, 409), ({"lobby": 1}, {}, 409), ({}, {}, 200)]
)
def test_a_rematch_and_a_change_of_game_are_not_each_others_success(aki, quicker, slower, status):
    aki.post("start")
    aki.play(START_SET, END)
    seen = picture(aki)
    aki.post("again", **quicker, **seen)
    assert aki.post("again", **slower, **seen).status_code == status


def test_a_tap_for_a_game_that_was_taken_back_does_not_reach_the_next_with_its_number(aki):
    aki.post("start")
    seen = picture(aki)
    aki.post("unstart")
    aki.post("plan", first="p3")
    aki.post("start")
    assert aki.version == seen["version"]
    assert "earlier game" in aki.log(START_SET, **seen).text


@pytest.mark.parametrize(("quicker", "status"), [({"undo": 1}, 409), ({"back_to": 1}, 409), ({"back_to": 2}, 200)])
def test_going_back_is_a_success_only_if_another_phone_went_just_as_far(device, quicker, status):
    ana = disputed_table(device())
    seen = picture(ana)
    ana.post("log", **quicker, **seen)
    assert ana.post("log", back_to=2, **seen).status_code == status


def test_dropping_and_forcing_one_dispute_cannot_both_succeed(device):
    ana, forced = disputed_table(device()), {**HIT_AFTER_ALL, "force": True}
    seen = picture(ana)
    assert [ana.post("dispute", **seen).status_code for _ in range(2)] == [200, 200]
    assert ana.log(forced, **seen).status_code == ana.post("dispute", why=1, **seen).status_code == 409
    ana.log(ask(1, 3, "apple", hit=True))
    assert ana.post("dispute", **seen).status_code == 409, "that is another dispute"
    seen = picture(ana)
    ana.log({**ask(1, 3, "apple", hit=True), "force": True}, **seen)
    assert ana.post("dispute", **seen).status_code == 409


def test_the_host_does_not_remove_an_onlooker_who_has_since_sat_down(server, device, aki):
    late = device().watch(aki.code())
    key = list(stored(server, aki).devices)[-1]
    late.submit("seat", name="Dai")
    assert aki.post("host/remove", device=key, person="").status_code == 409
    assert "Dai" in text_of(late.look())
