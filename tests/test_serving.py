"""Starting and stopping the server, and the faults of the machine under it."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.device import text_of, version_in
from tests.support.server import Server, free_port

START_SET = {"do": "start_set"}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and resource limits")


@pytest.fixture(scope="module")
def server(real_server):
    return real_server


def refused_start(*flags, **env):
    """What the user is told. There is no subcommand here, since serving is the default."""
    command = [sys.executable, "-m", "companion", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
    env = os.environ | {"LC_ALL": "C.UTF-8"} | env
    run = subprocess.run([*command, *map(str, flags)], capture_output=True, encoding="utf-8", timeout=60, env=env)
    assert run.returncode == 1 and "Traceback" not in run.stderr, run.stderr
    return run.stderr


def test_it_prints_the_address_with_a_qr_code(server):
    assert f"Phones on the same Wi-Fi:  {server.public_url}" in server.printed
    assert "█\xa0▄▄▄▄▄\xa0█" in server.printed


def test_with_nowhere_for_phones_to_reach_it_says_so_and_shows_no_qr_code(tmp_path, device):
    alone = Server(tmp_path, "--public-url", "")
    with alone:
        assert "phones cannot join" in alone.printed
        lobby = device(at=alone).make_table().look()
        assert "Phones cannot reach this computer" in lobby and "qr.svg" not in lobby


def test_it_starts_on_a_terminal_that_has_no_block_characters(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    with Server(tmp_path) as started:
        assert "Press Ctrl-C" in started.printed


def test_a_busy_port_gets_a_plain_message_in_the_terminals_language(tmp_path):
    with socket.create_server(("127.0.0.1", port := free_port())):
        assert f"Port {port} is in use" in refused_start("--data", tmp_path, "--port", port)
        assert "使用中です" in refused_start("--data", tmp_path, "--port", port, LC_ALL="ja_JP.UTF-8", PYTHONUTF8="1")


def test_an_unwritable_data_folder_and_a_bad_url_get_plain_messages(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in refused_start("--data", tmp_path / "file" / "data")
    assert "--public-url must look like" in refused_start("--data", tmp_path, "--public-url", "cards.test/x")


def test_a_second_server_on_the_same_data_is_refused(server):
    assert "Another Kumakuku is already using" in refused_start("--data", server.data)


@pytest.mark.parametrize("damage", ["header", "middle", "cut short"])
def test_a_damaged_database_is_reported_and_left_as_it_is(own_server, device, damage):
    device(at=own_server).start_game(["Aki", "Ben"]).play(START_SET)
    own_server.stop()
    path = own_server.data / "kumakuku.db"
    data = path.read_bytes()
    damaged = {
        "header": b"oops" + data[4:],
        "middle": data[:8192] + b"\xff" * 8192 + data[16384:],
        "cut short": data[:9000],
    }
    path.write_bytes(damaged[damage])
    assert "is damaged" in refused_start("--data", own_server.data)
    assert path.read_bytes() == damaged[damage]


def test_a_database_from_a_newer_release_is_left_alone(own_server):
    own_server.stop()
    with closing(sqlite3.connect(own_server.data / "kumakuku.db")) as db, db:
        db.execute("INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('kumakuku', 'later', '')")
    assert "newer Kumakuku" in refused_start("--data", own_server.data)


def test_a_locked_database_gives_a_clear_error_and_changes_nothing(server, device):
    host = device().start_game(["Aki", "Ben"])
    with closing(sqlite3.connect(server.data / "kumakuku.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "Another program is holding the database" in text_of(host.log(START_SET).text)
        assert host.post("people/p2", name="Benji").status_code == 507
        assert host.chips() == {"Aki": 15, "Ben": 15}
    assert version_in(host.log(START_SET).text) == "1.1"


@on_linux
def test_a_disk_that_takes_no_more_gives_a_clear_error_and_changes_nothing(own_server, device):
    import resource

    host = device(at=own_server).start_game(["Aki", "Ben"])
    room = resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE)
    full = (own_server.data / "kumakuku.db-wal").stat().st_size
    resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (full, room[1]))
    refused = host.log(START_SET)
    assert refused.status_code == 507 and "nothing was changed" in refused.text and "space" in refused.text
    assert host.chips() == {"Aki": 15, "Ben": 15}
    resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, room)
    assert version_in(host.log(START_SET).text) == "1.1"


@on_linux
def test_ctrl_c_ends_open_streams_and_exits_quietly(own_server, device):
    host = device(at=own_server).make_table()
    with host.stream() as views:
        next(views)
        own_server.process.send_signal(signal.SIGINT)
        assert list(views) == []
    assert own_server.process.wait(30) == 0
    assert own_server.printed.endswith("Press Ctrl-C to stop.\n")


def test_play_goes_on_without_the_host_after_a_lost_cookie_and_at_a_new_address(own_server, device):
    host = device(at=own_server).start_game(["Aki", "Ben"])
    code = host.code()
    device(at=own_server).sit(code, "Ben").play(START_SET)
    own_server.stop()
    with Server(own_server.data.parent) as moved:
        ben = device(at=moved).watch(code)
        ben.submit("seat", person="p2")
        ben.play({"do": "outs", "who": ["p1"]}, {"do": "end"})
        assert version_in(ben.post("again").text) == "2.0"
        assert f"{moved.port}/j/{code}" in ben.get("sheet/qr").text
