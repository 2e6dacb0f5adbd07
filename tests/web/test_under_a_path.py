"""With `--public-url https://club.example/cards`, no link leaves `/cards`."""

import html
import re
from contextlib import closing

import httpx
import pytest

from companion.editions.server.mounting import mount
from companion.games.interface import Problem
from tests.support.in_process import InProcess

LINKS = re.compile(r'\b(href|src|hx-get|hx-post|action|data-[a-z-]+)="(/[^"]*)"')


@pytest.fixture
def club(tmp_path):
    with closing(InProcess(tmp_path, "https://club.example/cards")) as club:
        mount(club.app, "/cards")
        yield club


def test_every_link_that_can_be_reached_stays_under_the_path_and_answers(club, device):
    host = device(at=club).start_game(["Aki", "Ben"], "shy_bear")
    host.play({"do": "guess", "by": "p1", "card": "apple", "right": True})
    host.post("again", lobby=1), host.post("plan", game="kuku21"), host.post("start")
    host.play({"do": "start_set"}, {"do": "outs", "who": ["p2"]})
    assert "https://club.example/cards/j/" in html.unescape(host.get("sheet/qr").text).replace("%3A", ":")
    queue, seen = ["/cards"], set()
    for address in queue:
        answer = host.get(address)
        assert answer.status_code < 500 and answer.status_code != 404, address
        assert answer.headers.get("Location", "/cards/").startswith("/cards/"), address
        for attribute, link in LINKS.findall(answer.text if "html" in answer.headers["Content-Type"] else ""):
            assert link.startswith("/cards/"), f"{link} in {address}"
            kind = re.sub(r"\?.*|#.*|(kuku|bear)\.[\w.]+", "", link)
            if attribute in ("href", "src", "hx-get") and kind not in seen:
                seen.add(kind)
                queue.append(html.unescape(link))
    assert len(queue) > 60


def test_a_path_that_the_app_itself_uses_is_refused(own_app):
    with pytest.raises(Problem, match="path_taken"):
        mount(own_app.app, "/rules/club")


def cookies_of(phone):
    return {cookie.path: cookie.value for cookie in phone.http.cookies.jar if "device" in cookie.name}


def hold_for_the_whole_host(phone, secret):
    phone.http.cookies = httpx.Cookies()
    phone.http.cookies.set("kumakuku_device", secret, "127.0.0.1")


def test_a_phone_with_the_cookie_of_release_1_keeps_its_seat_and_gives_the_cookie_up(club, device):
    host = device(at=club).start_game(["Aki", "Ben"])
    ((path, secret),) = cookies_of(host).items()
    assert path == "/cards"
    hold_for_the_whole_host(host, secret)
    assert host.log({"do": "start_set"}).status_code == 200
    assert 'data-me="p1"' in host.look()
    assert cookies_of(host) == {"/cards": secret}
    assert 'data-me="p1"' in host.look()


def test_the_cookie_of_a_kumakuku_at_the_root_is_neither_taken_nor_cleared(club, device):
    phone, at_root = device(at=club), "r" * 22
    hold_for_the_whole_host(phone, at_root)
    phone.become(phone.http.cookies, None)
    assert 'data-me="p1"' in phone.start_game(["Aki", "Ben"]).look()
    assert cookies_of(phone)["/"] == at_root != cookies_of(phone)["/cards"]


def test_a_browser_that_leaves_the_path_off_is_still_itself(club, device):
    host = device(at=club).start_game(["Aki", "Ben"])
    page = host.http.get(host.base.removeprefix("/cards") + "/", headers={"Accept": "text/html"}, follow_redirects=True)
    assert 'data-me="p1"' in page.text
