"""A walk through the board, a game's story, the night and the history, with twelve long names."""

import json
import sqlite3
from contextlib import closing

from .names import LONG_NAMES

START_SET, END = {"do": "start_set"}, {"do": "end"}


def outs(*numbers):
    return {"do": "outs", "who": [f"p{n}" for n in numbers]}


def set_won_by(winner, seats):
    """Three paying rounds, and then everyone else drops out."""
    losers = [n for n in seats if n != winner]
    return [START_SET, outs(losers[-1]), outs(losers[winner % len(losers)]), outs(losers[0]), outs(*losers)]


def play_an_evening(host):
    """Eleven start, p12 arrives for the second set, and p3 leaves before the third."""
    host.start_game(LONG_NAMES[:11], chips=20)
    host.post("people", name=LONG_NAMES[11])
    host.play(*set_won_by(5, range(1, 12)), {"do": "join", "name": "p12", "after": "p11"})
    second = set_won_by(2, range(1, 13))
    host.play(*second[:2], {"do": "ceremony", "by": "p7"}, *second[2:], {"do": "leave", "who": "p3"})
    host.play({"do": "adjust", "from": "p5", "to": "p6", "chips": 4})
    host.play(*set_won_by(12, [1, 2, *range(4, 13)]), END)


def start_shy_bear(host, players=4, **options):
    """After a finished game, at the same table."""
    host.post("again", lobby=1)
    host.post("plan", game="shy_bear")
    host.post("plan", **options)
    host.post("players", playing=[f"p{n}" for n in (1, 2, 4, 5)[:players]])
    host.post("plan", first="p1")
    assert host.post("start").status_code == 200


def freeze(server, host, game, change):
    """Make a game's last entry look as if other rules had led to it. The server is restarted to notice."""
    server.stop()
    with closing(sqlite3.connect(server.data / "kumakuku.db")) as db, db:
        sql = "SELECT rowid, outcomes FROM entries WHERE table_id = ? AND game = ? ORDER BY version DESC"
        row, stored = db.execute(sql, (host.base.rpartition("/")[2], game)).fetchone()
        outcomes = json.loads(stored)
        change(outcomes[-1]["summary"])
        db.execute("UPDATE entries SET revision = 0, outcomes = ? WHERE rowid = ?", (json.dumps(outcomes), row))
    server.start()


def tour(phone, host):
    """Yields each screen's name while it is showing, and whether it is a page that may scroll."""

    def visit(name, path):
        phone.open(host.path(path))
        return name, True

    play_an_evening(host)
    phone.become(host)
    yield visit("board", "board")
    yield visit("story", "games/1/")
    yield visit("story-table", "games/1/?page=1")
    yield visit("story-step", "games/1/?move=9")
    start_shy_bear(host)
    yield visit("board-shy-bear", "board")
    host.play({"do": "guess", "by": "p1", "card": "honey", "right": True})
    yield visit("night", "night")
    phone.tap("#standings-kuku21 summary")
    yield "night-standings", True
    yield visit("delete-game", "games/1/delete")
    yield visit("home-with-history", "/")
    yield visit("history", "/history")
