"""The log, undo and storage, on a real database."""

import random
import sqlite3
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from companion.games import GAMES
from companion.games.interface import Contradiction, Problem
from companion.play.all_tables import AllTables
from companion.play.command import Actor
from companion.play.hosting import DeleteGame
from companion.play.lobby import Start
from companion.play.moves import Play, Redo, Undo
from companion.play.new_tables import NewTable, make_table
from companion.play.submit import submit
from companion.storage.store import Store
from companion.tables import limits
from companion.tables.refusals import AlreadyLogged, Disputed, Stale

HOST = Actor("host")


def open_table(store, table_id):
    return AllTables(store).table(table_id)


def started(store, game_id):
    seats = GAMES[game_id].seats
    names = ",".join("ABCDEFGHIJKL"[: min(max(4, seats[0]), seats[-1])])
    table = open_table(store, make_table(store, HOST, NewTable(game_id, names)).id)
    submit(table, HOST, Start())
    return table


def snapshot(log):
    return [step.move for step in log.steps], log.game.summary(log.state)


def play_something(table, picker):
    moves = list(table.log.game.legal_moves(table.log.state))
    move = picker.choice([move for move in moves if move.__struct_config__.tag not in ("end", "leave")] or moves)
    with suppress(Disputed):
        if submit(table, HOST, Play([move])).entries:
            return
    submit(table, HOST, Play([replace(move, force=True)]))


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        yield opened


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game_id", GAMES)
def test_undo_and_redo_restore_the_exact_state_and_survive_reopening(store, game_id, seed):
    picker, table = random.Random(seed), started(store, game_id)
    past, future, shown = [table.log.state], [], [table.log.state]
    for version in range(1, 90):
        over = table.info.games[-1].winners is not None
        assert over == (table.log.game.winners(table.log.state) is not None)
        roll = picker.random()
        if len(past) > 1 and (over or roll < 0.2):
            submit(table, HOST, Undo())
            future.append(past.pop())
        elif len(past) > 3 and roll < 0.25:
            submit(table, HOST, Undo(back_to=len(past) - 3))
            future += [past.pop() for _ in range(3)]
        elif future and roll < 0.5:
            submit(table, HOST, Redo())
            past.append(future.pop())
        else:
            play_something(table, picker)
            past, future = [*past, table.log.state], []
        assert table.log.state is past[-1]
        assert table.log.version == version
        shown.append(past[-1])

    assert all(table.log.state_at(version) is state for version, state in enumerate(shown))
    reopened = open_table(store, table.info.id)
    assert (len(reopened.log.done), len(reopened.log.undone)) == (len(past) - 1, len(future))
    for state in reversed(past[:-1]):
        assert snapshot(reopened.log)[0] == snapshot(table.log)[0][: len(reopened.log.steps)]
        submit(reopened, HOST, Undo())
        assert snapshot(reopened.log)[1] == table.log.game.summary(state)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_game_keeps_the_contract(game_id, store):
    """One check is behind the buttons and the refusals, and a finished game offers nothing."""
    game, picker = GAMES[game_id], random.Random(0)
    state, seen, verdicts = started(store, game_id).log.start, [], set()
    while game.winners(state) is None:
        offered = list(game.legal_moves(state))
        seen += picker.sample(offered, min(3, len(offered)))
        # What was offered at other moments is mostly illegal now, and `play` must agree with `check` on each.
        for move in seen[-60:]:
            illegal = game.check(state, move)
            verdicts.add(illegal is None)
            try:
                game.play(state, move)
            except Problem as problem:
                assert isinstance(problem, Contradiction) if illegal is None else problem.key == illegal.key
            else:
                assert illegal is None
        state, events = game.play(state, replace(picker.choice(offered), force=True))
        assert events
    assert verdicts == {True, False}
    assert not list(game.legal_moves(state)) and all(game.check(state, move) for move in seen)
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
        submit(frozen, HOST, Undo())


@pytest.mark.parametrize("limit", ["moves", "entries"])
@pytest.mark.parametrize("game_id", [game.id for game in GAMES.values() if game.stop])
def test_a_full_log_can_still_be_stopped(store, monkeypatch, game_id, limit):
    table, picker = started(store, game_id), random.Random(2)
    monkeypatch.setattr(
        *((type(GAMES[game_id]), "max_moves") if limit == "moves" else (limits, "ENTRIES_IN_A_GAME")), 2
    )
    for _ in range(2):
        play_something(table, picker)
    with pytest.raises(Problem, match=r"limit\.moves"):
        play_something(table, picker)
    submit(table, HOST, Play([table.log.game.stop]))
    assert open_table(store, table.info.id).info.games[-1].winners is not None


def test_a_stop_leaves_the_game_uncounted_for_as_long_as_it_stands(store):
    table = started(store, "kuku21")
    stop, begun = [table.log.game.stop], Actor("host", saw=table.seen)

    def counted():
        return store.table(table.info.id).games[-1].counted

    submit(table, HOST, Play(stop, counted=False))
    assert not counted()
    with pytest.raises(Stale):
        submit(table, begun, Play(stop))
    submit(table, HOST, Undo())
    assert counted()
    submit(table, HOST, Redo())
    assert not counted()
    submit(table, HOST, Undo())
    submit(table, HOST, Play(stop))
    assert counted()


def test_every_recent_entry_that_stands_is_offered_for_comparison(store):
    table, picker = started(store, "kuku21"), random.Random(3)
    for _ in range(4):
        play_something(table, picker)
    submit(table, HOST, Undo())
    oldest = table.log.done[0]
    table.log.done[0] = oldest._replace(entry=oldest.entry._replace(at=0))
    with pytest.raises(AlreadyLogged) as refusal:
        submit(table, HOST, Play([table.log.game.stop], looks_logged=lambda recent, now: [*recent][::-1]))
    assert refusal.value.earlier == table.log.entries[1:3]


def test_deleting_the_only_game_leaves_a_lobby_that_can_start_another(store):
    table = started(store, "shy_bear")
    play_something(table, random.Random(0))
    submit(table, HOST, DeleteGame(1))
    table = open_table(store, table.info.id)
    assert (table.info.games, table.info.plan.game, [*store.entries(table.info.id, 1)]) == ((), "shy_bear", [])
    submit(table, HOST, Start())
    assert table.log.version == 0
