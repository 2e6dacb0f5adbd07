import html
import json
import re
from urllib.parse import parse_qs, urlsplit

from msgspec.structs import replace

from tests.support.device import text_of
from tests.support.ledger_tour import START, outs, tap

NAMES = ["Aki", "B&n #1", "ちえ", "Dan"]
GAME = [START, {"do": "ceremony", "by": "p3"}, outs(1), outs(2), {"do": "leave", "who": "p4"}, outs(1), outs(1, 2)]


def finished(device):
    host = device().start_game(NAMES, sets=1)
    host.play(*GAME)
    return host


def bg_stats(device, number=1):
    link = urlsplit(
        html.unescape(re.search(r'id="bg-stats"[^>]*href="([^"]+)"', device.get(f"games/{number}/share").text)[1])
    )
    assert (link.scheme, link.netloc, link.path) == ("https", "app.bgstatsapp.com", "/createPlay.html")
    return json.loads(parse_qs(link.query)["data"][0])


def test_the_ending_and_the_review_lead_to_the_result_in_words(device):
    host = finished(device)
    for page in (host.look(), host.get("games/1/").text):
        assert f'href="{host.base}/games/1/share"' in page
        assert "share.js" not in page
    told = text_of(device().watch(host.code()).get("games/1/share").text)
    assert "🏆 ちえ (27) 2. B&n #1 (11) 3. Aki (9) ・ Dan (13, left early)" in told
    assert "Biggest pot: ちえ (10) Record in BG Stats" in told


def test_the_bg_stats_link_has_the_play(device):
    play = bg_stats(finished(device))
    assert play["game"] == {
        "name": "Kuku21",
        "sourceGameId": "kuku21",
        "bggId": 145765,
        "highestWins": True,
        "noPoints": False,
    }
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", play["playDate"])
    assert (play["sourceName"], play["durationMin"]) == ("Kumakuku", 1)
    assert len({player.pop("sourcePlayerId") for player in play["players"]}) == 4
    assert play["players"] == [
        {"name": "ちえ", "startPlayer": False, "winner": True, "rank": 1, "score": 27},
        {"name": "B&n #1", "startPlayer": False, "winner": False, "rank": 2, "score": 11},
        {"name": "Aki", "startPlayer": True, "winner": False, "rank": 3, "score": 9},
        {"name": "Dan", "startPlayer": False, "winner": False, "score": 13},
    ]


def test_a_regular_keeps_one_id_across_nights_and_each_play_has_its_own(server, device):
    nights = []
    for _ in range(2):
        host = finished(device)
        table = server.app.extensions["site"].tables.table(host.base.rpartition("/")[2])
        people = table.info.people
        table.info = replace(table.info, people=people | {"p3": replace(people["p3"], member="m7")})
        assert bg_stats(host) == bg_stats(host)
        nights.append(bg_stats(host))
    assert nights[0]["sourcePlayId"] != nights[1]["sourcePlayId"]
    same = [a["sourcePlayerId"] == b["sourcePlayerId"] for a, b in zip(*(n["players"] for n in nights), strict=True)]
    assert same == [True, False, False, False]


def test_a_game_without_a_result_has_nothing_to_share(device):
    host = device().start_game(NAMES)
    assert [host.get(f"games/{n}/share").status_code for n in (1, 2)] == [404, 404]
    host.play({"do": "end"})
    assert "no result to share" in host.get("games/1/share").text
    assert "/share" not in host.look()


def test_sharing_a_memory_game_neither_shows_its_log_nor_makes_its_ending_final(device):
    def shared_after(card):
        host = device().start_game(NAMES[:3], "shy_bear")
        host.play({"do": "ask", "by": "p1", "of": "p2", "card": card, "hit": False})
        host.play({"do": "guess", "by": "p2", "card": "honey", "right": True})
        return host, re.sub(r"[\d-]{10}", "", text_of(host.get("games/1/share").text))

    host, told = shared_after("apple")
    assert "🏆 B&n #1" in told
    assert told == shared_after("salmon")[1]
    assert f'href="{host.base}/games/1/share"' in host.look()
    play = bg_stats(host)
    assert (play["game"]["noPoints"], "bggId" in play["game"]) == (True, False)
    assert [player["winner"] for player in play["players"]] == [True, False, False]
    assert host.get("games/1/").status_code == 403
    tap(host, "undo")
    assert host.get("games/1/share").status_code == 404
