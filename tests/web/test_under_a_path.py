"""With `--public-url https://club.example/cards`, no link leaves `/cards`."""

import html
import re
from contextlib import closing

import pytest

from companion.editions.server.mounting import mount
from companion.games.interface import Problem
from tests.support.in_process import InProcess

LINKS = re.compile(r'\b(href|src|hx-get|hx-post|action|data-[a-z-]+)="(/[^"]*)"')


def test_every_link_that_can_be_reached_stays_under_the_path_and_answers(tmp_path, device):
    with closing(InProcess(tmp_path, "https://club.example/cards")) as club:
        mount(club.app, "/cards")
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
