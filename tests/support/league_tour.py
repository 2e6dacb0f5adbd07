"""A walk through a group's pages, with twelve long names and a few weeks of games."""

import json
import random
import re
import time
from datetime import UTC, datetime

from .device import text_of
from .names import LONG_NAMES

DAY = 24 * 3600


def make_group(host, names, title="Friday club", game="kuku21"):
    """With its first table, where the host sits as the first name. Gives the group's path."""
    answer = host.submit("/groups/new", title=title, name=names[0], names="\n".join(names[1:]), game=game)
    assert answer.status_code == 303, text_of(answer.text)
    host.base = answer.headers["Location"].rstrip("/")
    return group_at(host)


def group_at(device):
    return re.search(r'href="(/g/\w+)/', device.get("night").text)[1]


def regulars(device, group):
    """Each one's id, by name."""
    page = device.get(f"{group}/people").text
    return {text_of(name): found for found, name in re.findall(r'"entry" href="[^"]*/people/(\w+)">(.*?)</a>', page)}


def start_night(device, group, came, game="kuku21", **fields):
    ids = regulars(device, group)
    answer = device.submit(f"{group}/night", game=game, regular=[ids[name] for name in came], **fields)
    assert answer.status_code == 303, text_of(answer.text)
    device.base = answer.headers["Location"].rstrip("/")
    device.look()
    return device


def standings(page):
    """Each row as it reads: place, name, plays, wins, win rate, average rank and net chips."""
    rows = re.findall(r'<(a|div) class="standing[" ][^>]*>?(.*?)</\1>', page.text, re.DOTALL)
    return [text_of(re.sub(r'<span class="unseen">.*?</span>', "", row)) for _, row in rows]


def record_of(players, losers, when=None, winner=None, **extra):
    """A finished Kuku21 game: these are out in its first rounds, and then `winner` takes the pot."""
    moves = [{"do": "start_set"}, *({"do": "outs", "who": [loser]} for loser in losers)]
    moves += [{"do": "outs", "who": [player for player in players if player != winner]}] if winner else []
    dated = {"date": datetime.fromtimestamp(when, UTC).isoformat(), "duration": 1500} if when else {}
    return {"format": 1, "game": "kuku21", "players": players, "moves": [*moves, {"do": "end"}], **dated, **extra}


def upload(device, record, group="", **fields):
    data = record if isinstance(record, bytes) else json.dumps(record).encode()
    answer = device.submit("/import", files={"record": ("game.json", data)}, group=group.rpartition("/")[2], **fields)
    if answer.status_code == 303:
        device.base = "/".join(answer.headers["Location"].split("/")[:3])
    return answer


def some_weeks(host, group, names, games=12):
    """Three games a week, the last of them tonight, and one of Shy Bear."""
    lot, now = random.Random(5), time.time()
    for ago in range(games):
        when = now - ago // 3 * 7 * DAY - (ago % 3 + 1) * 2000
        players = lot.sample(names, max(len(names) - ago % 3, 2))
        winner = lot.choice([*players, *[names[0]] * 3 * (names[0] in players)])
        assert upload(host, record_of(players, lot.choices(players, k=3), when, winner), group).status_code == 303
    guess = {"do": "guess", "by": names[0], "card": "honey", "right": True}
    date = datetime.fromtimestamp(now - 7000, UTC).isoformat()
    upload(host, {"format": 1, "game": "shy_bear", "players": names[:4], "moves": [guess], "date": date}, group)


def tour(phone, host, names=LONG_NAMES):
    """Yields each screen's name while it is showing, and whether it is a page that may scroll."""

    def visit(name, path):
        phone.open(path)
        return name, True

    group = make_group(host, names, "木曜日の夜のボードゲームの会 Thursday gamers")
    some_weeks(host, group, names)
    first, second = (f"{group}/people/{found}" for found in list(regulars(host, group).values())[:2])
    phone.become(host)
    yield visit("home-with-group", "/")
    yield visit("start-night", f"{group}/night")
    phone.open(f"{group}/?period=all").tap(".played summary")
    yield "league", True
    yield visit("person", first)
    yield visit("games", f"{group}/games")
    phone.open(f"{second}/edit").taps_for("#remove summary", "#merge summary")
    yield "edit-person", True
    yield visit("people", f"{group}/people")
    yield visit("new-group", "/groups/new")
    yield visit("adopt", host.make_table(name=names[0]).path("host/group"))
