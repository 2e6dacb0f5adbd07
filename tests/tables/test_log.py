"""The log, undo and storage, on a real database."""

import random
import sqlite3
from contextlib import closing
from itertools import count

import pytest
from msgspec.structs import replace

from companion.games import GAMES
from companion.games.interface import Contradiction, Problem
from companion.tables import lobby, seating
from companion.tables.all_tables import AllTables
from companion.tables.store import Store
from companion.tables.table import Disputed, Post

ids = count()


def open_table(store, table_id):
    return AllTables(store, on_change=lambda table: None).table(table_id)


def started(store, game_id):
    info = AllTables(store, on_change=lambda table: None).new_table("host", game_id)
    for name in "ABCD":
        info = seating.add_person(info, name)
    store.save(lobby.start(info, now=0))
    return open_table(store, info.id)


def post(table):
    return Post(str(next(ids)), "host", 1, table.log.version)


def snapshot(log):
    return [step.move for step in log.steps], log.game.summary(log.state)


def play_something(table, picker):
    moves = list(table.log.game.legal_moves(table.log.state))
    move = picker.choice([move for move in moves if move.__struct_config__.tag not in ("end", "leave")] or moves)
    try:
        table.play(post(table), [move])
    except Disputed:
        table.play(post(table), [replace(move, force=True)])


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        yield opened


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game_id", GAMES)
def test_undo_and_redo_restore_the_exact_state_and_survive_reopening(store, game_id, seed):
    picker, table = random.Random(seed), started(store, game_id)
    past, future = [table.log.state], []
    for version in range(1, 90):
        over = table.info.games[-1].winners is not None
        assert over == (table.log.game.winners(table.log.state) is not None)
        roll = picker.random()
        if len(past) > 1 and (over or roll < 0.2):
            table.undo(post(table))
            future.append(past.pop())
        elif len(past) > 3 and roll < 0.25:
            table.undo(post(table), back_to=len(past) - 3)
            future += [past.pop() for _ in range(3)]
        elif future and roll < 0.5:
            table.redo(post(table))
            past.append(future.pop())
        else:
            play_something(table, picker)
            past, future = [*past, table.log.state], []
        assert table.log.state is past[-1]
        assert table.log.version == version

    reopened = open_table(store, table.info.id)
    assert (len(reopened.log.done), len(reopened.log.undone)) == (len(past) - 1, len(future))
    for state in reversed(past[:-1]):
        assert snapshot(reopened.log)[0] == snapshot(table.log)[0][: len(reopened.log.steps)]
        reopened.undo(post(reopened))
        assert snapshot(reopened.log)[1] == table.log.game.summary(state)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_game_keeps_the_contract(game_id, store):
    """One check is behind the buttons and the refusals, and a finished game offers nothing."""
    game, picker = GAMES[game_id], random.Random(0)
    state, seen = started(store, game_id).log.start, []
    while game.winners(state) is None:
        offered = list(game.legal_moves(state))
        seen += picker.sample(offered, min(3, len(offered)))
        for move in seen[-60:]:
            illegal = game.check(state, move)
            assert illegal is None or move not in offered
            try:
                game.play(state, move)
            except Problem as problem:
                assert isinstance(problem, Contradiction) if illegal is None else problem.key == illegal.key
            else:
                assert illegal is None
        state, events = game.play(state, replace(picker.choice(offered), force=True))
        assert events
    assert not list(game.legal_moves(state))
    assert set(game.winners(state)) <= set(game.seated(state))


def test_a_new_rules_revision_freezes_only_a_game_that_it_would_play_differently(store):
    table, picker = started(store, "kuku21"), random.Random(3)
    for _ in range(6):
        play_something(table, picker)
    with closing(sqlite3.connect(store.path, isolation_level=None)) as db:
        db.execute("UPDATE entries SET revision = 0")
        assert not open_table(store, table.info.id).log.frozen
        db.execute("UPDATE entries SET outcomes = json_set(outcomes, '$[0].summary.pot', 77) WHERE version = 6")

    frozen = open_table(store, table.info.id)
    assert frozen.log.summary_after(6)["pot"] == 77
    assert [step.events for step in frozen.log.steps] == [step.events for step in table.log.steps]
    with pytest.raises(Problem, match=r"refusal\.frozen"):
        frozen.undo(post(frozen))
