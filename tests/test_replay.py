import json
import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
START = {"do": "start_set"}
GAME = {"format": 1, "game": "kuku21", "players": ["がく", "Ben"], "moves": [START, {"do": "outs", "who": ["がく"]}]}


def replay(*arguments, encoding="utf-8"):
    command = [sys.executable, "-m", "companion", "replay", *map(str, arguments)]
    env = os.environ | {"PYTHONIOENCODING": encoding, "LC_ALL": "C.UTF-8"}
    run = subprocess.run(command, capture_output=True, encoding=encoding, env=env, check=False)
    assert run.stderr == ""
    return run


def saved(folder, *records):
    paths = [folder / f"{number}.json" for number in range(len(records))]
    for path, record in zip(paths, records, strict=True):
        path.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
    return paths


def verdicts(paths):
    run = replay("--json", *paths)
    found = [json.loads(line) for line in run.stdout.splitlines()]
    assert len(found) == len(paths)
    assert run.returncode == any(not verdict["ok"] for verdict in found)
    return found


def cut_down(actual, to):
    """The parts of `actual` that `to` has something to say about."""
    if isinstance(actual, dict) and isinstance(to, dict):
        return {key: cut_down(actual[key], to[key]) for key in to if key in actual}
    return actual


def cases_in(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("name", ["worked", "kuku21-simulated", "kuku21-sets", "shy-bear-simulated"])
def test_every_case_gets_its_verdict(tmp_path, name):
    cases = cases_in(name)
    expectations = [case.pop("expect") for case in cases]
    assert len(cases) > 40
    for case, expected, verdict in zip(cases, expectations, verdicts(saved(tmp_path, *cases)), strict=True):
        if "rules" in expected:
            assert verdict["rule"] in expected.pop("rules"), case["title"]
        assert cut_down(verdict, expected) == expected, case["title"]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_worked_case_can_be_told_in_words(tmp_path, lang):
    cases = cases_in("worked")
    stories = replay("--lang", lang, *saved(tmp_path, *cases)).stdout.split(f"== {tmp_path}")[1:]
    for case, story in zip(cases, stories, strict=True):
        told = len(case["moves"]) if case["expect"]["ok"] else (case["expect"]["move"] or 1) - 1
        numbered = [line for line in story.splitlines() if line[:4].strip().isdigit() and line[4:6] == ". "]
        assert len([line for line in numbered if line[6:].strip()]) == told, case["title"]


@pytest.mark.parametrize(
    ("lang", "second_move", "refusal"),
    [
        ("en", "   2. がく is out, and pays 1 into the pot. Ben deals round 2.", "Move 3: A set is already under way."),
        ("ja", "   2. がくはアウト。場に1点払う。ラウンド2の親はBen。", "3手目：もうセットの途中です。"),
    ],
)
def test_the_words_tell_each_move_and_then_the_refusal(tmp_path, lang, second_move, refusal):
    run = replay("--lang", lang, *saved(tmp_path, GAME | {"moves": [*GAME["moves"], START]}))
    lines = run.stdout.splitlines()
    assert (lines[1], lines[-1], run.returncode) == (second_move, f"{refusal} [kuku.set]", 1)


def test_a_note_can_neither_drive_the_terminal_nor_pass_for_a_move(tmp_path):
    note = "\x1b[2J\x07\x9b\u202e\r\n   2. forged\u2028   3. forged"
    move = {"do": "adjust", "from": "Ben", "to": None, "chips": 1, "note": note}
    lines = replay(*saved(tmp_path, GAME | {"moves": [move]})).stdout.splitlines()
    assert lines[0].endswith("3. forged)")
    assert all(line.isprintable() for line in lines)


def test_a_terminal_without_japanese_still_gets_the_story(tmp_path):
    assert "?? is out" in replay(*saved(tmp_path, GAME), encoding="cp1252").stdout


def test_files_from_ordinary_editors_give_the_same_verdict(tmp_path):
    text = json.dumps(GAME, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    files = [*map(text.encode, ("utf-8-sig", "utf-16", "utf-32")), unicodedata.normalize("NFD", text).encode()]
    clean, *others = verdicts(saved(tmp_path, GAME, *files))
    assert clean["state"]["chips"] == {"がく": 13, "Ben": 14}
    assert others == [clean] * 4


def test_whatever_the_file_there_is_one_line_and_no_traceback(tmp_path):
    adjust = {"do": "adjust", "from": "Ben", "to": None, "chips": 1}
    bad_moves = [
        *(adjust | {"chips": chips} for chips in (float("nan"), float("inf"), 1.5, True, -(10**400))),
        adjust | {"note": "\ud800"},
        {"do": "\ud800"},
        {"do": ["stay"]},
        {"do": "join", "name": "\udc00", "after": "Ben"},
        {"do": "show", "cards": {"\ud800": 1}},
        {"do": "options", "set": {"\ud800": 1}},
        {"do": "stay", "by": "a" + "\u0301\u0323" * 200_000},
        None,
    ]
    bad_files = [
        *(b"", b"\0" * 9, b"\xff\xfe\x00", b"null", b"[" * 1_000_000, b"1" * 5000, b" " * 10_000_001),
        b'{"format": 1, "format": 1}',
        *(GAME | {"format": version} for version in (2, 10**400, float("nan"), "1")),
        *(GAME | {field: "\ud800"} for field in ("game", "first", "options", "moves")),
        GAME | {"players": ["\ud800", "B"]},
        GAME | {"options": {"\ud800": 1}},
        GAME | {"options": {"all_out": "\ud800"}},
        GAME | {"options": {"chips": 10**400}},
    ]
    paths = saved(tmp_path, *(GAME | {"moves": [move]} for move in bad_moves), *bad_files)
    paths += [tmp_path, tmp_path / "not\nthere"]
    found = [(verdict["kind"], verdict["move"], "state" in verdict) for verdict in verdicts(paths)]
    assert found == [("malformed", 1, True)] * len(bad_moves) + [("malformed", None, False)] * (len(bad_files) + 2)
    assert replay("--lang", "ja", *paths).stdout.count("== ") == len(paths)
