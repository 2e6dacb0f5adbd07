"""A game that shared code has never heard of. It runs in a process of its own, so that no other test meets it."""

import html
import json
import re
import subprocess
import sys
from urllib.parse import unquote, urljoin

import pytest

from tests.support.device import text_of
from tests.support.server import Server

COMMAND = [sys.executable, "-m", "tests.third_game"]
ELSEWHERE = r"kuku21|/kuku\.|bear|/language/|^/static/(?!.*stones)"


def take(by, n):
    return {"do": "take", "by": by, "n": n}


def read(phone, path, **params):
    page = phone.get(path, **params)
    assert page.status_code == 200, text_of(page.text)
    return text_of(page.text)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("stones"), command=COMMAND) as running:
        yield running


@pytest.fixture
def playing(device):
    aki = device().start_game(["Aki", "Ben"], "stones", heap=5, last_stone="loses")
    aki.play(take("p1", 3))
    return aki


@pytest.fixture
def finished(playing):
    playing.play(take("p2", 2))
    return playing


def test_it_is_offered_at_home_and_set_up_in_the_lobby(device):
    aki = device()
    assert "Stones 2 to 4 players" in read(aki, "/")
    aki.make_table("stones", "Aki")
    assert "Aki 1 First to take" in read(aki, "")
    assert "Stones in the heap The last stone Wins Loses" in read(aki, "sheet/plan")
    refused = aki.post("plan", heap=31)
    assert refused.is_client_error and "Stones in the heap" in text_of(refused.text)
    assert aki.post("start").is_client_error
    aki.post("people", name="Ben")
    aki.post("start")
    assert "12 stones left" in read(aki, "")


def test_it_is_played_by_its_own_buttons_and_undone(playing):
    buttons = dict(re.findall(r"""id="take-(\d)" name="moves" value='([^']*)'""", playing.look()))
    assert list(buttons) == ["1", "2"]
    assert "Aki won" in text_of(playing.post("log", moves=html.unescape(buttons["2"])).text)
    assert "2 stones left" in text_of(playing.post("log", undo=playing.version).text)
    assert "5 stones left" in text_of(playing.post("log", undo=playing.version).text)
    assert "2 stones left" in text_of(playing.post("log", redo=playing.version).text)


def test_a_refusal_gives_its_reason_and_its_ruling(playing):
    refused = playing.log(take("p2", 3))
    assert refused.is_client_error and "Take from 1 to 2." in text_of(refused.text)
    assert "/rules/stones.take" in refused.text


def test_the_board_follows_it(playing, device):
    board = device("ja").watch(playing.code())
    assert "のこり2こ" in read(board, "board")
    assert 'data-of="stones"' not in board.get("board").text, "a game without cards has no strip of effects"
    with board.stream(view="board") as views:
        next(views)
        playing.play(take("p2", 1))
        assert any("のこり1こ" in view for view in views)


def test_the_menu_offers_no_stop_to_a_game_without_one(playing):
    assert "record.json" in playing.get("sheet/records").text and "sheet/end" not in playing.get("sheet/menu").text


def test_its_rulings_are_found_and_follow_the_options(playing):
    table = playing.base.rpartition("/")[2]
    assert 'id="question"' in playing.get("help").text
    assert "How many stones may I take?" in read(playing, "help")
    assert "One, two or three of the 5." in read(playing, "/rules", q="how many stones can I take", table=table)
    here, anywhere = read(playing, "/rules/stones.last", table=table), read(playing, "/rules/stones.last")
    assert "All but whoever" in here and "Whoever takes" not in here
    assert "All but whoever" in anywhere and "Whoever takes" in anywhere


def test_it_is_reviewed_shared_and_counted(finished):
    assert "0 stones left" in read(finished, "games/1/")
    assert re.search("2 stones left.*Aki took 3", read(finished, "games/1/", move=1))
    assert "🏆 Aki" in read(finished, "games/1/share")
    play = json.loads(unquote(re.search(r'createPlay\.html\?data=([^"]+)', finished.get("games/1/share").text)[1]))
    assert [(each["name"], each["winner"]) for each in play["players"]] == [("Aki", True), ("Ben", False)]
    assert "Game 1 · Stones" in read(finished, "night")
    assert ",Stones,Aki,1,1," in finished.get("results.csv").text


def test_its_record_is_exported_imported_and_replayed(finished, device, tmp_path):
    record = finished.get("games/1/record.json")
    assert record.json()["moves"] == [take("Aki", 3), take("Ben", 2)]
    assert record.json()["options"] == {"heap": 5, "last_stone": "loses"}

    other = device()
    review = other.submit("/import", files={"record": ("stones.json", record.content)}).headers["Location"]
    assert other.get(f"{review}record.json").json() == record.json()

    (file := tmp_path / "stones.json").write_bytes(record.content)
    told = subprocess.run([*COMMAND, "replay", "--lang", "en", file], capture_output=True, encoding="utf-8", check=True)
    assert re.search("Aki took 3.*Ben took 2.*Aki won.*0 stones left", text_of(told.stdout))


def test_every_link_answers_at_every_stage(device):
    aki = device().make_table("stones", "Aki")
    answers = list(follow_links(aki))
    aki.post("people", name="Ben")
    aki.post("plan", heap=4)
    aki.post("start")
    for move in take("p1", 3), take("p2", 1):
        aki.play(move)
        answers += follow_links(aki)
    assert [(path, status) for path, status in answers if status >= 400] == []
    reached = {path for path, _ in answers}
    assert reached >= {"/", "/rules/stones.last", *map(aki.path, ["board", "help", "games/1/?move=2", "games/1/share"])}


def follow_links(phone):
    """Each address that its table leads to, with its status. Other games, languages and shared files are left out."""
    found = [phone.path("")]
    for path in found:
        page = phone.http.get(path)
        yield path, page.status_code
        if "html" in page.headers.get("Content-Type", ""):
            for link in re.findall(r'(?:href|hx-get|src)="([^"#]+)', page.text):
                link = urljoin(path, html.unescape(link))
                if link.startswith("/") and link not in found and not re.search(ELSEWHERE, link):
                    found.append(link)
