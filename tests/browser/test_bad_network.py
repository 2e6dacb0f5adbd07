"""Phones that sleep, lose their connection, or lose an answer."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.device import version_in
from tests.support.relay import Relay
from tests.support.server import NAME

BEN_OUT = {"do": "outs", "who": ["p2"]}


@pytest.fixture
def host(device):
    started = device().start_game(["Aki", "Ben", "Chie"])
    started.play({"do": "start_set"})
    return started


@pytest.fixture
def relay(server):
    with closing(Relay(server.port)) as made:
        yield made


@pytest.fixture
def mine(phone, device, host, relay):
    made = phone(url=f"http://{NAME}:{relay.port}").become(device().sit(host.code(), "Chie"))
    host.post("people/p1", name="Akira")
    made.sees("Akira")
    return made


def caught_up(phone):
    phone.sees("Ben is out, and pays 1")
    expect(phone.page.locator("#offline")).to_be_empty(timeout=15_000)
    expect(phone.page.locator("dialog[open]")).to_have_count(0)


def test_a_silently_lost_stream_is_noticed_and_caught_up_with(mine, host, relay):
    relay.silent = True
    host.play(BEN_OUT)
    mine.sees("Offline", "#offline")
    mine.shoot("offline")
    relay.silent = False
    caught_up(mine)


def test_a_sleeping_phone_gives_up_its_stream_and_does_not_wake_looking_live(mine, host, relay):
    mine.stop_following()
    host.play(BEN_OUT)
    relay.silent = True
    mine.stop_following(False)
    assert "Offline" in mine.page.inner_text("#offline") and "Ben is out" not in mine.page.inner_text("#news")
    relay.silent = False
    caught_up(mine)


def test_a_tap_whose_answer_was_lost_is_applied_once(mine, host, relay):
    relay.lose_answers = 3
    mine.taps_for("#pick-p2", "#outs")
    caught_up(mine)
    assert relay.posts >= 4 and version_in(host.look()) == "1.2"


def test_a_person_whose_answer_was_lost_is_added_once_without_complaint(mine, relay):
    mine.taps_for("#open-menu", "#menu-seats", "#menu-people")
    mine.page.fill("#sheet [name=name]", "Dai")
    relay.lose_answers = 2
    mine.tap("#sheet .primary").sees("Dai", "#sheet .people")
    expect(mine.page.locator("#notice")).to_be_hidden()


def test_a_tap_made_while_offline_is_sent_when_the_network_returns(mine, host, relay):
    relay.silent = True
    mine.tap("#pick-p2").page.tap("#outs")
    mine.sees("Offline", "#offline")
    relay.silent = False
    caught_up(mine)
    assert version_in(host.look()) == "1.2"


def test_the_back_button_shows_the_present(mine, host):
    mine.taps_for("#open-menu", "#menu-records", ("#sheet a", "Ledger"))
    mine.page.wait_for_url("**/ledger")
    host.play(BEN_OUT)
    mine.page.go_back()
    caught_up(mine)


def test_a_phone_whose_table_is_deleted_is_told(mine, host):
    host.submit("host/delete")
    mine.sees("the table has been deleted")
