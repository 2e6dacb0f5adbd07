"""Whatever happens at a group's tables, its league equals a plain replay of the games that stand."""

import random
from collections import defaultdict
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta, timezone

import pytest

from companion.games import GAMES
from companion.games.codec import parse_move, parse_options
from companion.games.interface import Problem
from companion.groups.nights import ALL_TIME, year_span
from companion.play import lobby
from companion.play.all_tables import AllTables
from companion.play.command import Actor
from companion.play.groups import MergeRegulars, change_group
from companion.play.hosting import CountGame, DeleteGame, DeleteTable
from companion.play.moves import Amend, Play, Redo, Undo
from companion.play.new_tables import NewGroup, NewNight, make_table
from companion.play.submit import submit
from companion.storage.store import Store

HOST = Actor("host")
KUKU21 = GAMES["kuku21"]
NEW_YEAR = datetime(2024, 1, 1, tzinfo=UTC).timestamp()
ZONES = [timezone(timedelta(hours=hours)) for hours in (9, -8)]


class Club:
    """Does things at random, and keeps its own note of who was merged into whom."""

    def __init__(self, store, seed):
        self.lot, self.store, self.tables = random.Random(seed), store, AllTables(store)
        self.group = make_table(store, HOST, NewGroup(KUKU21.id, title="Club")).group
        self.open, self.merged, self.done = [], {}, set()

    def act(self):
        actions = [self.move] * 40 + [self.next_game] * 8 + [self.undo, self.redo, self.amend] * 4
        actions += [self.toggle, self.toggle, self.merge, self.new_table, self.delete_game, self.delete_table]
        action = self.lot.choice(actions) if self.open else self.new_table
        with suppress(Problem):
            action(self.lot.choice(self.open or [None]))
            self.done.add(action.__name__)

    def new_table(self, _):
        night = NewNight(KUKU21.id, self.group, newcomers=",".join(self.lot.sample("ABCDEFGHIJ", 4)))
        self.open.append(table := self.tables.table(make_table(self.store, HOST, night).id))
        submit(table, HOST, lobby.ChoosePlayers(list(table.info.people)[:3]))
        self.in_play(table)

    def time(self):
        """The lobby's clock: any time around a new year."""
        return NEW_YEAR + self.lot.uniform(-24, 24) * 3600

    def in_play(self, table):
        if table.info.plan:
            submit(table, HOST, lobby.Start())
        return table

    def some_move(self, table):
        who, other = self.lot.choices(list(table.info.people), k=2)
        paying = [{"do": "start_set"}, {"do": "outs", "who": [who]}, {"do": "outs", "who": list({who: 1, other: 1})}]
        seats = [{"do": "join", "name": who, "after": other, "chips": 9}, {"do": "leave", "who": who}, {"do": "end"}]
        return parse_move(KUKU21, self.lot.choice(paying * 2 + seats))

    def move(self, table):
        submit(self.in_play(table), HOST, Play([self.some_move(table)]))

    def undo(self, table):
        submit(self.in_play(table), HOST, Undo())

    def redo(self, table):
        submit(self.in_play(table), HOST, Redo())

    def amend(self, table):
        moves = [step.move for step in self.in_play(table).log.steps]
        keep = self.lot.randrange(len(moves) or 1)
        submit(table, HOST, Amend(keep, [self.some_move(table), *moves[keep:]]))

    def next_game(self, table):
        if self.in_play(table).info.games[-1].results:
            submit(table, HOST, lobby.Again())

    def toggle(self, table):
        if table.info.games:
            game = self.lot.choice(table.info.games)
            submit(table, HOST, CountGame(game.number, not game.counted))

    def merge(self, _):
        # A merged name keeps meaning its person, so merging on and on would leave too few to fill a table.
        if len(present := self.store.groups.roster(self.group).present) < 6:
            return
        double, into = self.lot.sample(present, 2)
        change_group(self.tables, self.group, HOST, MergeRegulars(double.id, into.id))
        self.merged = {old: into.id if new == double.id else new for old, new in self.merged.items()}
        self.merged[double.id] = into.id

    def delete_game(self, table):
        if table.info.games:
            submit(table, HOST, DeleteGame(self.lot.choice(table.info.games).number))

    def delete_table(self, table):
        if len(self.open) > 2:
            submit(table, HOST, DeleteTable())
            self.open.remove(table)

    def replayed(self):
        """When each counted game began, and each regular's rank and net chips in it, from its stored moves alone."""
        for info in self.store.tables():
            for game in (game for game in info.games if game.counted):
                state = KUKU21.start(game.players, game.first, parse_options(KUKU21, game.options))
                given = dict(state.chips)
                for move in self.store.standing_moves(info.id, game.number):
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
            found = self.store.league.tallies(self.group, KUKU21.id, span)
            assert {t.regular: (t.plays, t.wins, t.ranked, t.ranks, t.gain) for t in found} == expected
        return len(games)


@pytest.mark.parametrize("seed", range(3))
def test_the_totals_equal_a_plain_replay(tmp_path, monkeypatch, seed):
    with closing(Store(tmp_path)) as store:
        with store.connection() as db:
            db.execute("PRAGMA synchronous = OFF")
        club, most = Club(store, seed), 0
        monkeypatch.setattr(lobby, "time", club)
        for _ in range(100):
            for _ in range(10):
                club.act()
            most = max(most, club.check())
        assert most >= 3 and len(club.done) == 10
