"""Starting and stopping the server, and the faults of the machine under it."""

import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import httpx
import pytest
from click.testing import CliRunner

import start
from companion.cli import main
from companion.editions.server.asgi import WORKER_THREADS
from companion.storage.database import StorageError, sqlite_uri
from companion.storage.store import Store
from tests.support.device import text_of, version_in
from tests.support.effort import thorough
from tests.support.league_tour import record_of, upload
from tests.support.names import LONG_NAMES
from tests.support.server import Server, free_port

START_SET = {"do": "start_set"}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and resource limits")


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


def test_the_owners_link_comes_from_a_command_and_stays_out_of_a_log(server, device):
    link = CliRunner(env={"KUMAKUKU_DATA": str(server.data)}).invoke(main, ["owner-link"]).stdout.strip()
    assert device().get(link.removeprefix(server.public_url)).status_code == 303
    assert "/owner/" not in server.printed and "companion owner-link" in server.printed
    assert os.name == "nt" or (server.data / "owner-link").stat().st_mode & 0o077 == 0


@on_linux
def test_a_terminal_is_shown_the_owners_link_and_settings_come_from_the_environment(tmp_path):
    settings = {"HOST": "127.0.0.1", "PORT": str(port := free_port()), "DATA": str(tmp_path), "NO_BROWSER": "yes"}
    env = os.environ | {f"KUMAKUKU_{name}": value for name, value in settings.items()}
    screen, terminal = os.openpty()
    with subprocess.Popen([sys.executable, "-m", "companion"], stdout=terminal, env=env) as process:
        os.close(terminal)
        with closing(os.fdopen(screen, encoding="utf-8")) as lines:
            try:
                shown = next(line for line in lines if "/owner/" in line or "owner-link" in line)
                httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False, timeout=60)
            finally:
                process.terminate()
    assert f"http://127.0.0.1:{port}/owner/" in shown and process.returncode == 0
    assert CliRunner().invoke(main, ["owner-link", "--data", str(tmp_path)]).exit_code == 1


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
    resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (1000, room[1]))
    refused = host.log(START_SET)
    assert refused.status_code == 507 and "nothing was changed" in refused.text and "space" in refused.text
    for padding in (0, 200_000, 3_000_000):
        refused = upload(host, json.dumps(record_of(["Aki", "Ben"], [])).encode() + b" " * padding)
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


@on_linux
def test_closing_the_terminal_leaves_every_game_in_the_one_file(own_server, device):
    device(at=own_server).start_game(["Aki", "Ben"]).play(START_SET)
    own_server.process.send_signal(signal.SIGHUP)
    own_server.process.wait(20)
    assert not (own_server.data / "kumakuku.db-wal").exists()
    with closing(sqlite3.connect(own_server.data / "kumakuku.db")) as db:
        assert db.execute("SELECT count(*) FROM entries").fetchone() == (1,)


def begin_request(server, host, line, **headers):
    """A connection that has sent a request's head, and will neither send nor read any more."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    connection.connect(("127.0.0.1", server.port))
    headers |= {"Host": "127.0.0.1", "Cookie": "; ".join(f"{k}={v}" for k, v in host.http.cookies.items())}
    head = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    connection.sendall(f"{line} HTTP/1.1\r\n{head}\r\n".encode())
    return connection


@on_linux
@pytest.mark.parametrize("framing", [{"Content_Length": 5_000_000}, {"Transfer_Encoding": "chunked"}])
def test_stalled_uploads_hold_up_neither_play_nor_ctrl_c(own_server, device, framing):
    host = device(at=own_server).start_game(["Aki", "Ben"])
    with ExitStack() as stalled:
        for _ in range(WORKER_THREADS + 8):
            upload = {"Content_Type": "multipart/form-data; boundary=x", **framing}
            stalled.enter_context(begin_request(own_server, host, "POST /import", **upload))
        host.play(START_SET)
        own_server.process.send_signal(signal.SIGINT)
        assert own_server.process.wait(20) == 0
    assert "ERROR" not in own_server.printed


@on_linux
@thorough
def test_ctrl_c_is_quiet_with_a_stream_backed_up(own_server, device):
    host = device(at=own_server).start_game(LONG_NAMES)
    with closing(begin_request(own_server, host, f"GET {host.base}/live")):
        # More than the kernel will hold for a phone that has stopped reading.
        held = int(Path("/proc/sys/net/ipv4/tcp_wmem").read_text().split()[2])
        for n in range(held // len(host.post("logging", by="turns").content) + 50):
            host.post("logging", by=("results", "turns")[n % 2])
        own_server.process.send_signal(signal.SIGINT)
        assert own_server.process.wait(20) == 0
    assert "ERROR" not in own_server.printed


def test_only_an_import_may_be_longer_than_a_form(server, device):
    host = device().start_game(["Aki", "Ben"])
    padding = {"record": ("a.json", b" " * 200_000)}
    assert host.submit("people", files=padding, name="Chie").status_code == 413
    assert host.submit("/import", files=padding).status_code == 422


def test_after_one_write_has_waited_for_a_locked_database_the_rest_do_not(tmp_path):
    with closing(Store(tmp_path)) as store, closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            store.add_owner("a")
        with store.connection():
            assert store.column("PRAGMA busy_timeout") == [0]
        other.execute("ROLLBACK")
        store.add_owner("a")
        with store.connection():
            assert store.column("PRAGMA busy_timeout") == [2000]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a b.db"), "file:////nas/games/a%20b.db"),
        (PureWindowsPath(r"C:\くま\a.db"), "file:///C:/%E3%81%8F%E3%81%BE/a.db"),
        (PurePosixPath("/srv/what?#.db"), "file:///srv/what%3F%23.db"),
    ],
)
def test_a_database_uri_never_has_a_host(path, uri):
    assert sqlite_uri(path) == uri


def test_a_page_renews_the_cookies(server, device):
    phone = device()
    phone.get("/language/ja")
    before, renewed = dict(phone.http.cookies), phone.get("/")
    assert dict(renewed.cookies) == before and len(before) == 2
    assert all("Max-Age=34560000" in cookie for cookie in renewed.headers.get_list("Set-Cookie"))


@on_linux
@pytest.mark.parametrize("fate", ["removed", "upgraded"])
def test_start_py_makes_a_new_environment_when_its_python_has_changed(tmp_path, monkeypatch, fate):
    environment = tmp_path / ".venv"
    monkeypatch.setattr(start, "ENVIRONMENT", environment)
    monkeypatch.setattr(start, "PYTHON", environment / "bin" / "python")
    # Installing needs a package index, so a command that succeeds stands in for pip.
    monkeypatch.setattr(start, "pip", lambda: ["true"])
    start.install("")
    if fate == "removed":
        start.PYTHON.unlink()
        start.PYTHON.symlink_to(tmp_path / "gone")
    else:
        next(environment.glob("lib/python3.*")).rename(environment / "lib" / "python3.0")
    assert not start.is_usable()
    start.install("")
    assert start.is_usable()
