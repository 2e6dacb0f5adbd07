import json
import sqlite3
import unicodedata
from contextlib import closing
from pathlib import Path

import pytest

from companion.games.interface import Malformed
from companion.play.all_tables import AllTables
from companion.play.command import Actor
from companion.play.new_tables import Import, make_table
from companion.records.json_text import load_json
from companion.records.record import Record, RefusedMove, write_record
from companion.storage.database import StorageError
from companion.storage.store import Store

CASES = Path(__file__).parents[1] / "cases"
HEADING = {"format": 1, "game": "kuku21", "players": ["A", "B"]}


def record_of(*moves, **heading):
    return Record(json.dumps(HEADING | heading | {"moves": moves}).encode())


@pytest.fixture
def tables(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield AllTables(store)


@pytest.mark.parametrize("name", ["worked", "kuku21-simulated", "shy-bear-simulated"])
def test_every_accepted_case_goes_round_exactly(tables, name):
    cases = map(json.loads, (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())
    accepted = [case for case in cases if case["expect"]["ok"]]
    assert len(accepted) > 40
    for case in accepted:
        original = Record(json.dumps(case).encode())
        table = tables.table(make_table(tables.store, Actor("host"), Import(original)).id)
        log, names = table.log, table.info.names
        assert len(log.done) == len(case["moves"])
        stored, winners = table.info.games[0].winners, log.game.winners(log.state)
        assert (stored and sorted(stored)) == (winners and sorted(winners))
        exported = write_record(log, names)
        written = json.loads(exported)
        assert written["players"] == [unicodedata.normalize("NFC", player) for player in case["players"]]
        assert written["options"].items() >= case.get("options", {}).items()
        assert tuple(written["options"]) == original.options.__struct_fields__
        assert [move.get("force", False) for move in written["moves"]] == [m.get("force", False) for m in case["moves"]]
        again = Record(exported.encode())
        assert [step[:3] for step in again.steps()] == [step[:3] for step in original.steps()], case["title"]
        assert (again.names, again.first, again.options) == (original.names, original.first, original.options)


def test_an_import_that_cannot_be_written_leaves_no_table(tables):
    with closing(sqlite3.connect(tables.store.path)) as db:
        db.execute(
            "CREATE TRIGGER fail BEFORE INSERT ON entries WHEN new.version = 2 BEGIN SELECT raise(ABORT, ''); END"
        )
    with pytest.raises(StorageError):
        make_table(tables.store, Actor("host"), Import(record_of({"do": "start_set"}, {"do": "end"})))
    assert tables.store.table_count() == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32"])
def test_text_is_read_in_the_encodings_that_editors_save(encoding):
    value = {"players": ["ソ表能", "ゼーマボ", "髙橋", "ｱｷ", "O’Brien", "Straße", "𠮷"]}
    assert load_json(json.dumps(value, ensure_ascii=False).encode(encoding)) == value


@pytest.mark.parametrize(
    ("data", "key", "line"),
    [
        (b'{\r\n"a": 1\r\n"b": 2}', "not_json", 3),
        (b"[\n1,\n2,]", "not_json", 3),
        (b'{\r"a": "cut sho', "not_json", 2),
        (b'{"a": {"b": 1}, "b": 2,\n"\\u0061": 3}', "twice", None),
        (b"[\n\n" + b"9" * 5000 + b"]", "long_number", None),
        (b'["]]]",\n' + b'{"a":' * 50, "too_deep", None),
        ('["あ",\n"'.encode() + b'\xff"]', "encoding", 2),
        ('[\n"Renée"]'.encode("cp1252"), "encoding", 2),
        *((f'[\n"{name}"]'.encode("cp1252"), "encoding", 2) for name in ("Émile", "O’Brien", "Straße")),
        ('[\n\n"さくら"]'.encode("cp932"), "encoding", 3),
        ('[\n"あ"]'.encode("utf-16")[:-1], "encoding", 2),
        (" \n".encode("utf-16"), "empty", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_broken_text_is_refused_with_its_line(data, key, line):
    with pytest.raises(Malformed) as refused:
        load_json(data)
    assert (refused.value.key, refused.value.facts.get("line")) == (f"record.{key}", line)


def test_what_is_just_within_the_limits_is_read():
    assert load_json(b"[" * 50 + b"]" * 50)
    assert load_json(b'"' + b"[" * 9_999_998 + b'"')
    assert record_of(*[{}] * 50_000).players
    with pytest.raises(Malformed, match="too_many_moves"):
        record_of(*[{}] * 50_001)


def test_a_record_holds_no_more_people_than_a_table():
    visits = [({"do": "join", "name": f"n{n}", "after": "A"}, {"do": "leave", "who": f"n{n}"}) for n in range(3000)]
    with pytest.raises(RefusedMove) as refused:
        list(record_of(*(move for visit in visits for move in visit)).steps())
    assert (refused.value.number, refused.value.problem.key) == (77, "record.too_many_people")


def test_a_round_of_endless_forced_draws_does_not_pile_up_clues():
    draws = [{"do": "draw", "by": "A", "card": 11, "force": True}] * 200
    record = record_of({"do": "start_set"}, {"do": "stay", "by": "B"}, {"do": "ask", "by": "A"}, *draws)
    assert max(len(step.state.round.clues) for step in record.steps()) == 3
