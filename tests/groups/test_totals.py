"""Whatever happens at a group's tables, its league equals a plain replay of the games that stand."""

import random
import secrets
from collections import defaultdict
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta, timezone

import pytest
from msgspec.structs import replace

from companion.games import GAMES
from companion.games.codec import parse_move, parse_options
from companion.games.interface import Problem
from companion.groups.following import follow
from companion.groups.league import tallies
from companion.groups.nights import ALL_TIME, year_span
from companion.groups.plays import with_counted
from companion.groups.roster import Roster, make_group
from companion.play.all_tables import AllTables
from companion.storage.store import Store
from companion.storage.stored_rows import standing_moves
from companion.tables import lobby, seating
from companion.tables.posts import Post

KUKU21 = GAMES["kuku21"]
NEW_YEAR = datetime(2024, 1, 1, tzinfo=UTC).timestamp()
ZONES = [timezone(timedelta(hours=hours)) for hours in (9, -8)]


class Club:
    """Does things at random, and keeps its own note of who was merged into whom."""

    def __init__(self, store, seed):
        self.lot, self.store, self.tables = random.Random(seed), store, AllTables(store, lambda table: None)
        store.follower = follow
        with store.transaction() as db:
            self.group = make_group(db, "Club", "host")
        self.open, self.merged, self.done = [], {}, set()

    def act(self):
        actions = [self.move] * 40 + [self.next_game] * 8 + [self.undo, self.redo, self.amend] * 4
        actions += [self.toggle, self.toggle, self.merge, self.new_table, self.delete_game, self.delete_table]
        action = self.lot.choice(actions) if self.open else self.new_table
        with suppress(Problem):
            action(self.lot.choice(self.open or [None]))
            self.done.add(action.__name__)

    def new_table(self, _):
        info = self.tables.new_table("host", KUKU21.id)
        for name in self.lot.sample("ABCDEFGHIJ", 4):
            info = seating.add_person(info, name)
        info = seating.set_playing(info, list(info.people)[:3])
        self.store.save(replace(lobby.start(info, self.moment()), group=self.group))
        self.open.append(self.tables.table(info.id))

    def moment(self):
        return NEW_YEAR + self.lot.uniform(-24, 24) * 3600

    def post(self, table):
        if table.info.plan:
            table.update(lobby.start(table.info, self.moment()))
        return Post(secrets.token_hex(8), "host", table.info.games[-1].number, table.log.version)

    def some_move(self, table):
        who, other = self.lot.choices(list(table.info.people), k=2)
        paying = [{"do": "start_set"}, {"do": "outs", "who": [who]}, {"do": "outs", "who": list({who: 1, other: 1})}]
        seats = [{"do": "join", "name": who, "after": other, "chips": 9}, {"do": "leave", "who": who}, {"do": "end"}]
        return parse_move(KUKU21, self.lot.choice(paying * 2 + seats))

    def move(self, table):
        table.play(self.post(table), [self.some_move(table)])

    def undo(self, table):
        table.undo(self.post(table))

    def redo(self, table):
        table.redo(self.post(table))

    def amend(self, table):
        post, moves = self.post(table), [step.move for step in table.log.steps]
        keep = self.lot.randrange(len(moves) or 1)
        table.amend(post, keep, [self.some_move(table), *moves[keep:]])

    def next_game(self, table):
        self.post(table)
        if table.info.games[-1].results:
            table.update(lobby.start(lobby.plan_another(table.info, table.log), self.moment()))

    def toggle(self, table):
        if table.info.games:
            game = self.lot.choice(table.info.games)
            table.update(with_counted(table.info, game, not game.counted))

    def merge(self, _):
        with self.store.transaction() as db:
            roster = Roster(db, self.group)
            double, into = self.lot.sample(roster.present, 2)
            roster.merge(double, into)
        self.merged = {old: into.id if new == double.id else new for old, new in self.merged.items()}
        self.merged[double.id] = into.id

    def delete_game(self, table):
        if table.info.games:
            table.delete_game(self.lot.choice(table.info.games).number)

    def delete_table(self, table):
        if len(self.open) > 2:
            self.tables.delete(table)
            self.open.remove(table)

    def replayed(self):
        """When each counted game began, and each regular's rank and net chips in it, from its stored moves alone."""
        for info in self.store.tables():
            for game in (game for game in info.games if game.counted):
                state = KUKU21.start(game.players, game.first, parse_options(KUKU21, game.options))
                given = dict(state.chips)
                for move in standing_moves(self.store.entries(info.id, game.number)):
                    state = KUKU21.play(state, parse_move(KUKU21, move)).state
                    given = {who: state.chips[who] for who in state.chips} | given
                if state.phase == "over" and state.set:
                    seats = {}
                    for who in sorted(given, key=lambda who: (who not in state.seats, -state.chips[who])):
                        rank = 1 + sum(state.chips[other] > state.chips[who] for other in state.seats)
                        member = info.people[who].member
                        finish = (rank if who in state.seats else None, state.chips[who] - given[who])
                        seats.setdefault(self.merged.get(member, member), finish)
                    yield game.started, seats

    def check(self):
        games = list(self.replayed())
        for span in (ALL_TIME, *(year_span(year, zone) for year in (2023, 2024) for zone in ZONES)):
            finishes = defaultdict(list)
            for started, seats in games:
                for regular, finish in seats.items() if span.start <= started <= span.end else ():
                    finishes[regular].append(finish)
            expected = {}
            for regular, each in finishes.items():
                ranks = [rank for rank, _ in each if rank]
                expected[regular] = (len(each), ranks.count(1), len(ranks), sum(ranks), sum(gain for _, gain in each))
            with self.store.connection() as db:
                found = tallies(db, self.group, KUKU21.id, span)
            assert {t.regular: (t.plays, t.wins, t.ranked, t.ranks, t.gain) for t in found} == expected
        return len(games)


@pytest.mark.parametrize("seed", range(3))
def test_the_totals_equal_a_plain_replay(tmp_path, seed):
    with closing(Store(tmp_path)) as store:
        with store.connection() as db:
            db.execute("PRAGMA synchronous = OFF")
        club, most = Club(store, seed), 0
        for _ in range(100):
            for _ in range(10):
                club.act()
            most = max(most, club.check())
        assert most >= 3 and len(club.done) == 10
