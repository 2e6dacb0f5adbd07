"""A long game takes little of the disk, and only so much memory."""

import json
from contextlib import ExitStack, closing

import pytest

from companion.play import replays
from companion.play.all_tables import AllTables
from companion.play.command import Actor
from companion.play.hosting import DeleteGame
from companion.play.moves import Undo
from companion.play.new_tables import Import, make_table
from companion.play.submit import submit
from companion.records.record import Record, write_record
from companion.storage.packed_rows import ROWS_IN_A_PACK
from companion.storage.soundness import is_sound
from companion.storage.store import Store
from companion.tables.refusals import Busy
from tests.benchmark.records import long_game

HOST = Actor("host")


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        yield opened


def imported(store, length):
    return make_table(store, HOST, Import(Record(long_game(length)))).id


def stored_bytes(store):
    return store.value("PRAGMA page_count") * store.value("PRAGMA page_size")


def test_an_import_takes_little_more_of_the_disk_than_its_file(store):
    empty = stored_bytes(store)
    imported(store, 5001)
    assert stored_bytes(store) - empty < 1.5 * len(long_game(5001))


@pytest.mark.parametrize("length", [ROWS_IN_A_PACK, ROWS_IN_A_PACK + 1, 2 * ROWS_IN_A_PACK])
def test_a_packed_log_is_undone_exported_and_deleted_like_any_other(store, length):
    table = AllTables(store).table(imported(store, length))
    for _ in range(3):
        submit(table, HOST, Undo())
    reopened = AllTables(store).table(table.info.id)
    assert reopened.log.version == store.entry_count(table.info.id, 1) == length + 3
    moves = json.loads(write_record(reopened.log, reopened.info.names))["moves"]
    assert moves == json.loads(long_game(length - 3))["moves"] and is_sound(store)
    submit(reopened, HOST, DeleteGame(1))
    assert [*store.entries(table.info.id, 1)] == []


def test_open_tables_give_up_the_longest_logs_and_read_them_again(store, monkeypatch):
    monkeypatch.setattr(replays, "MOVES_AT_OPEN_TABLES", 500)
    monkeypatch.setattr(replays, "MOVES_BETWEEN_COUNTS", 1)
    tables = AllTables(store)
    held = [tables.table(imported(store, length)) for length in (10, 200, 100)]
    assert [table.log.version for table in held] == [10, 200, 100]
    assert [table.moves_in_memory for table in held] == [20, 0, 200]
    submit(held[1], HOST, Undo())
    assert (held[1].log.version, held[2].moves_in_memory) == (201, 0)


def test_too_many_long_games_waiting_are_refused_and_short_ones_never(store, monkeypatch):
    monkeypatch.setattr(replays, "LONG_GAME", 50)
    monkeypatch.setattr(replays, "LONG_GAMES_WAITING", 1)
    tables = AllTables(store)
    short, long = (tables.table(imported(store, length)) for length in (10, 50))
    with ExitStack() as another:
        another.enter_context(tables._replays.turn(long, 50))
        assert short.log.version == 10
        with pytest.raises(Busy):
            submit(long, HOST, Undo())
    assert long.log.version == 50
