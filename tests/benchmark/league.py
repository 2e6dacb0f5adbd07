"""How a group's pages, and its tables' moves, grow with its games. Run: python -m tests.benchmark league"""

import random
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from msgspec.structs import replace

from companion.games.interface import Result
from companion.play.command import Actor, Change
from companion.play.new_tables import NewNight, make_table
from companion.play.submit import commit
from companion.tables.info import GameInfo
from tests.support.device import Device
from tests.support.in_process import InProcess
from tests.support.league_tour import make_group, regulars, start_night

AT_A_TABLE, GAMES_AT_A_TABLE, TABLES_A_NIGHT = 8, 5, 2
SIZES = {"20_people_50_games": (20, 50), "200_people_50_games": (200, 50), "200_people_5000_games": (200, 5000)}


def club(app, people, games):
    """Two tables every night up to this one. The results are drawn by lot, and stored as a table stores them."""
    host, lot = Device(app.url, transport=app.transport), random.Random(1)
    names = [f"Player {number}" for number in range(people)]
    group = make_group(host, names[:2])
    host.submit(f"{group}/people", names=",".join(names[:40]))
    actor = Actor(next(iter(app.store.tables()[0].devices)))
    for start in range(40, people, 40):
        host.submit(f"{group}/people", names=",".join(names[start : start + 40]))
    for ago in range(games // GAMES_AT_A_TABLE):
        came = ",".join([*names[: ago == 0], *lot.sample(names, AT_A_TABLE)])
        info = make_table(app.store, actor, NewNight("kuku21", group.rpartition("/")[2], newcomers=came))
        players, played = tuple(info.people), []
        for number in range(1, GAMES_AT_A_TABLE + 1):
            began = time.time() - ago // TABLES_A_NIGHT * 86400 - (GAMES_AT_A_TABLE + 1 - number) * 2000
            ranked = enumerate(lot.sample(players, len(players)), 1)
            results = tuple(Result(who, rank, rank == 1, 28 - 3 * rank, 13 - 3 * rank) for rank, who in ranked)
            game = GameInfo(number, "kuku21", players, players[0], {}, began, (results[0].player,), results=results)
            played.append(game)
        commit(app.store, info, Change(replace(info, games=tuple(played), games_started=len(played))), [], actor)
    return host, group


def median_ms(works, times=40):
    """Processor time, taken in turns, so that a busy machine slows each alike."""
    spent = {name: [] for name in works}
    for _ in range(times):
        for name, work in works.items():
            began = time.process_time()
            assert work().status_code == 200
            spent[name].append((time.process_time() - began) * 1000)
    return {name: statistics.median(each) for name, each in spent.items()}


def mover(host):
    """Moves that end no game."""
    host.post("start")
    return lambda: host.log({"do": "adjust", "from": "p1", "to": "p2", "chips": 1}) and host.post("log", undo=1)


def measure():
    figures = {}
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        clubs = {}
        for size, (people, games) in SIZES.items():
            (folder := Path(scratch, size)).mkdir()
            clubs[size] = club(stack.enter_context(closing(InProcess(folder))), people, games)
        pages = {period: f"{{group}}/?period={period}" for period in ("night", "year", "all")}
        pages |= {"person": "{group}/people/{first}", "games": "{group}/games", "home": "/"}
        for page, path in pages.items():
            works = {}
            for size, (host, group) in clubs.items():
                address = path.format(group=group, first=regulars(host, group)["Player 0"])
                works[size] = lambda host=host, address=address: host.get(address)
            spent = median_ms(works)
            figures |= {f"{page}_{size}_ms": ms for size, ms in spent.items()}
            *small, large = spent.values()
            figures[f"{page}_ratio"] = large / min(small)
        host, group = clubs["200_people_5000_games"]
        alone = Device(InProcess.url, transport=host.http._transport).make_table(name="Player 0, Player 1")
        alone.look()
        in_group = start_night(host, group, ["Player 0", "Player 1"])
        moves = median_ms({"one_off": mover(alone), "in_group": mover(in_group)})
        figures |= {f"move_and_undo_{where}_ms": ms for where, ms in moves.items()}
    return {name: round(value, 2) for name, value in figures.items()}
