"""A simulated café: one group, whose tables play three games each, eighteen tables a day."""

import json
import random
from datetime import UTC, datetime
from hashlib import sha256

from msgspec.structs import replace

from companion.games.interface import Player
from companion.groups.roster import Access, Group
from companion.play.codes import new_code
from companion.play.command import Actor, Change
from companion.play.submit import commit, rows_for
from companion.records.importing import imported
from companion.records.record import Record
from companion.tables.faces import FACES
from companion.tables.info import Device, Person, Plan, TableInfo

GROUP = Group("cafe", "Café", Access.KEEPER)
LAST_DAY = datetime(2025, 12, 30, 12, tzinfo=UTC).timestamp()
AT_A_TABLE, GAMES_AT_A_TABLE, TABLES_A_DAY = 5, 3, 18


def cookie_of(person):
    return f"phone{person:017}"


def hashed(use, person):
    """As the server makes a phone's `device` and `token` of its cookie."""
    return sha256(f"{use}:{cookie_of(person)}".encode()).hexdigest()[:24]


def name_of(person):
    return f"{('Guest', 'おきゃく')[person % 2]} {person}"


def seated(info, people, phones=4):
    """The first is its host."""
    seats = {Player(f"p{seat}"): person for seat, person in enumerate(people, 1)}
    devices = {
        hashed("device", person): Device(info.created, seat, host=seat == "p1")
        for seat, person in list(seats.items())[:phones]
    }
    people = {seat: Person(name_of(person)) for seat, person in seats.items()}
    return replace(info, people=people, people_added=len(people), devices=devices, group=GROUP.id)


def _game(lot, sets):
    """A finished game of Kuku21, and its log as it is stored."""
    players, moves = list("ABCDE"), []
    for _ in range(sets):
        losers = lot.sample(players, AT_A_TABLE - 1)
        moves += [{"do": "start_set"}, *({"do": "outs", "who": [who]} for who in (*lot.sample(players, 3), *losers))]
    record = {"format": 1, "game": "kuku21", "players": players, "options": {"chips": 99}}
    empty = TableInfo("", "", 0, Plan("kuku21"), devices={"": Device(0)}, group=GROUP.id)
    info, entries = imported(empty, Record(json.dumps(record | {"moves": [*moves, {"do": "end"}]}).encode()))
    return replace(info.games[0], imported=False, dated=True, final=True), rows_for(Change(info, entries), 0)


def fill(store, games, people, sets=5):
    """Twenty different games are played over and over. Person 0, a regular, is at each day's last table."""
    lot = random.Random(1)
    repertoire = [_game(lot, sets) for _ in range(20)]
    store.groups.add(GROUP, keeper=hashed("device", 0))
    with store.transaction():
        roster = store.groups.roster(GROUP.id)
        for person in range(people):
            roster.add(name_of(person), person % FACES)
            store.groups.save_roster(roster)
            roster.changes.clear()
    for day in reversed(range(-(-games // (GAMES_AT_A_TABLE * TABLES_A_DAY)))):
        with store.transaction():
            for table in range(TABLES_A_DAY):
                began = LAST_DAY - day * 86400 + table * 1500
                came = lot.sample(range(1, people), AT_A_TABLE)
                came = [0, *came[1:]] if table == TABLES_A_DAY - 1 else came
                info = seated(TableInfo(f"{day:06}{table:06}", new_code(store), began, None), came)
                for number, (game, rows) in enumerate(lot.sample(repertoire, GAMES_AT_A_TABLE), 1):
                    game = replace(
                        game, number=number, started=began + number * 1800, ended=began + number * 1800 + 900
                    )
                    store.save(info := replace(info, games=(*info.games, game), games_started=number), rows)
                commit(store, None, Change(info), [], Actor(""))
