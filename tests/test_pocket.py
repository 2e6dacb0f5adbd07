"""The pocket edition's Python and its build, without a browser. tests/pocket/ has the rest."""

import ast
import html
import json
import re
import subprocess
import sys
from importlib.metadata import packages_distributions, version
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from click.testing import CliRunner
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from companion.cli import main
from companion.editions.pocket.building import fetching, gathering
from companion.editions.pocket.phone import Phone
from companion.editions.pocket.stored_files import BLOCK
from companion.words.phrases import catalog
from tests.support.device import text_of

ROOT = "https://family.example/our/cards/"
RELEASED = Path(__file__).with_name("fixtures") / "release-1.db"
START = {"do": "start_set"}
ELSEWHERE = r"QR|Wi-Fi|\bscan|phones|(no|their|[Aa]nother) phone|this computer"


@pytest.fixture(autouse=True, scope="module")
def compiled_templates(tmp_path_factory):
    """As the build leaves them, so that each new Phone need not compile them again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("companion.editions.pocket.phone.COMPILED_TEMPLATES", tmp_path_factory.mktemp("compiled"))
        yield


class Worker:
    """Does for Phone what the browser's worker does, with a dict for storage."""

    def __init__(self, folder):
        self.folder, self.blocks, self.phone, self.posts = folder, {}, None, 0
        self.restart()

    def restart(self):
        files = {}
        for (name, _), block in sorted(self.blocks.items()):
            files[name] = files.get(name, b"") + block
        if self.phone:
            self.phone.close()
        self.phone = Phone(self.folder, ROOT, "secret", files)
        self.phone.app.config["PROPAGATE_EXCEPTIONS"] = True
        return self

    def ask(self, method, path, headers=(), body=b""):
        answer = self.phone.answer(method, urljoin(ROOT, path), headers, body)
        self.blocks |= {(name, number): block for name, number, block in answer.blocks}
        return answer

    def get(self, path, *headers):
        return self.ask("GET", path, headers).body.decode()

    def post(self, path, token="secret", **fields):
        self.posts += 1
        form = urlencode({"token": token, "id": f"post{self.posts}", **fields}).encode()
        return self.ask("POST", path, [("Content-Type", "application/x-www-form-urlencoded")], form)

    def at(self, table, path, **fields):
        seen = dict(re.findall(r'data-(version|seen)="(.*?)"', self.get(table)))
        answer = self.post(table + path, **seen, **fields)
        assert answer.status < 400, text_of(answer.body.decode())
        return answer

    def start_game(self, game, *moves, names="Aki, Ben, Chie"):
        table = dict(self.post("tables", game=game, name=names).headers)["Location"]
        self.at(table, "start")
        for move in moves:
            self.at(table, "log", moves=json.dumps([move]))
        return table

    def choose(self, file):
        """Gives the page that asks."""
        with file.open("rb") as stream:
            boundary, body = encode_multipart({"token": "secret", "backup": FileStorage(stream, "backup.db")})
        sent = self.ask("POST", "backup", [("Content-Type", f"multipart/form-data; boundary={boundary}")], body)
        return self.get(dict(sent.headers)["Location"])

    def agree(self, asking):
        return self.post("backup/restore", question=re.search(r'name="question"\s+value="(\w+)"', asking)[1])

    def restore(self, file):
        return self.agree(self.choose(file))

    def back_up(self, file, path="backup.db"):
        file.write_bytes(self.ask("GET", path).body)
        return file

    def has(self, table):
        return self.ask("GET", table).status == 200

    def swap_back(self):
        self.post("backup/swap", to=re.search(r'name="to"\s+value="(\w+)"', self.get("backup"))[1])


@pytest.fixture
def worker(tmp_path):
    made = Worker(tmp_path / "phone")
    yield made
    made.phone.close()


def test_every_link_works_stays_under_the_path_and_needs_no_server(worker):
    assert worker.restore(RELEASED).status == 303
    assert worker.post("groups/new", game="kuku21", title="Family", names="Aki, Ben").status == 303
    outs = {"do": "outs", "who": ["p2"]}
    queue = [
        urlsplit(ROOT).path,
        dict(worker.post("tables", game="kuku21", name="Aki").headers)["Location"],
        worker.start_game("kuku21", START, outs),
        worker.start_game("kuku21", START, *[outs] * 3),
        worker.start_game("shy_bear"),
    ]
    routes, seen = worker.phone.app.url_map.bind("", "/"), set()
    for link in queue:
        path, query = urlsplit(link)[2:4]
        assert path.startswith("/our/cards/"), link
        name = path.removeprefix("/our/cards/")
        if re.fullmatch(r"update|licences\.txt|manifest-\w+\.json|icon-\d+\.png", name):
            continue
        endpoint, values = routes.match("/" + name)
        # One of each kind at each table, which still takes in every sheet.
        kind = (endpoint, *map(values.get, ("table_id", "name", "game_id")), *re.findall(r"(\w+)=", query))
        if kind in seen or endpoint == "language.choose":
            continue
        seen.add(kind)
        answer = worker.ask("GET", link, [("HX-Request", "true")] if "/sheet/" in link else [])
        assert answer.status < 400, link
        if "html" in dict(answer.headers).get("Content-Type", ""):
            page = answer.body.decode()
            assert not re.search(ELSEWHERE, text_of(page).replace(catalog()["pocket.needs_server"]["en"], "")), link
            found = map(html.unescape, re.findall(r'(?:href|src|hx-get|data-stream)="([^"#]+)', page))
            queue += [urljoin(path, each) for each in found if not urlsplit(each).scheme]
    reached = {endpoint for endpoint, *_ in seen}
    assert {
        "play.sheet",
        "story.story",
        "ledger.as_csv",
        "walkthrough.page",
        "league.league",
        "pocket.backup",
    } <= reached


def test_only_what_changed_is_stored_and_a_restart_finds_it(worker):
    worker.restore(RELEASED)
    table = worker.start_game("kuku21", START)
    assert worker.ask("GET", table).blocks == []
    changed = worker.at(table, "log", moves=json.dumps([{"do": "outs", "who": ["p2"]}])).blocks
    assert 0 < len(changed) < len(worker.blocks)
    assert max(len(block) for _, _, block in changed) == BLOCK
    worker.get("language/ja-easy")
    assert re.search(r'class="easy".*data-version="1\.2"', worker.restart().get(table), re.DOTALL)


def test_the_language_is_the_browsers_first_that_we_have(worker):
    assert '<html lang="ja"' in worker.get("", ("Accept-Language", "fr,ja-JP,en"))


def test_a_table_that_has_gone_is_not_to_be_joined(worker):
    said = text_of(worker.get("t/aaaaaaaaaaaa/"))
    assert "has been deleted" in said and not re.search(ELSEWHERE, said)


def test_help_with_the_app_is_for_one_phone(worker):
    table = worker.start_game("shy_bear")
    page = worker.get(f"rules?q=how+do+my+friends+scan+in&table={table.split('/')[-2]}")
    assert "no other phone can join" in page and "Wi-Fi, and turn" not in page
    assert re.findall(r"#sheet=(\w+)", page) == ["people"]


def test_another_site_cannot_post(worker):
    answer = worker.post("tables", token="guessed", game="kuku21")
    assert (answer.status, answer.blocks) == (403, [])


def test_the_games_from_before_a_restore_outlast_a_second_restore_and_a_double_tap(worker):
    table = worker.start_game("shy_bear")
    for _ in range(2):
        worker.restore(RELEASED)
        assert worker.restart().ask("GET", table).status == 404
    (wanted,) = re.findall(r'name="to"\s+value="(\w+)"', worker.get("backup"))
    for _ in range(2):
        worker.post("backup/swap", to=wanted)
        assert worker.restart().ask("GET", table).status == 200


@pytest.fixture
def backups(tmp_path):
    """From two other phones, each with a game of its own."""
    files = []
    for name in ("Emi", "Gen"):
        other = Worker(tmp_path / name)
        other.start_game("kuku21", START, names=f"{name}, Fumi")
        files.append(other.back_up(tmp_path / f"{name}.db"))
        other.phone.close()
    return files


def named_as_lost(asking):
    return text_of(asking.partition('id="lost"')[2])


def test_a_restore_says_what_it_replaces_and_waits_for_a_yes(worker, backups):
    tables = [worker.start_game("shy_bear") for _ in range(2)]
    asking = worker.choose(backups[0])
    assert re.search(r"backup\s*1 game, last played \d{4}-.*replaces\s*2 games, last played \d{4}-", text_of(asking))
    assert not named_as_lost(asking) and worker.has(tables[0])
    # The file was only in memory.
    assert worker.restart().agree(asking).status == 409 and worker.has(tables[0])
    asking = worker.choose(backups[0])
    assert [worker.agree(asking).status for _ in range(2)] == [303, 303]
    assert worker.ask("GET", "backup/restore").status == 303 and not worker.has(tables[0])
    worker.swap_back()
    worker.agree(asking)
    assert worker.restart().has(tables[0])


def test_trying_one_backup_after_another_keeps_the_phones_own_games(worker, backups):
    table = worker.start_game("kuku21", START)
    worker.restore(backups[0])
    worker.get(re.search(r'href="([^"]*/t/\w+/)"', worker.restart().get(""))[1])
    asking = worker.choose(backups[1])
    assert "Emi" in named_as_lost(asking) and "Aki" not in named_as_lost(asking)
    worker.agree(asking)
    worker.restart().swap_back()
    assert worker.has(table)


def test_games_that_are_nowhere_else_are_named_and_can_be_saved_first(worker, backups, tmp_path):
    first = worker.start_game("kuku21", START)
    worker.post("groups/new", game="kuku21", title="Family", names="Hana, Ichi")
    worker.restore(backups[0])
    second = worker.start_game("kuku21", START, names="Jun, Kei")
    asking = worker.choose(backups[1])
    assert all(name in named_as_lost(asking) for name in ("Aki", "Family")) and "Jun" not in named_as_lost(asking)
    saved = worker.back_up(tmp_path / "saved.db", re.search(r'id="save-first"[^>]*href="(.+?)"', asking)[1])
    worker.agree(asking)
    worker.swap_back()
    assert worker.has(second)
    worker.restore(saved)
    assert worker.has(first)


def test_a_game_played_further_than_its_backup_counts_as_nowhere_else(worker, backups, tmp_path):
    table = worker.start_game("kuku21", START)
    early = worker.back_up(tmp_path / "early.db")
    worker.at(table, "log", moves=json.dumps([{"do": "outs", "who": ["p2"]}]))
    late = worker.back_up(tmp_path / "late.db")
    worker.restore(backups[0])
    worker.start_game("kuku21", START, names="Jun, Kei")
    assert "Aki" in named_as_lost(worker.choose(early))
    assert not named_as_lost(worker.choose(late))


def test_a_yes_is_void_once_another_tab_has_changed_what_would_be_lost(worker, backups):
    for change in (lambda: worker.start_game("shy_bear"), lambda: worker.ask("GET", "backup.db")):
        table = worker.start_game("kuku21", START)
        asking = worker.choose(backups[0])
        change()
        assert "changed" in dict(worker.agree(asking).headers)["Location"] and worker.has(table)


def test_the_phone_knows_whether_its_games_are_in_a_backup(worker, backups):
    def is_backed_up():
        return json.loads(worker.restart().get("backup/status"))["isBackedUp"]

    table = worker.start_game("kuku21", START)
    assert not is_backed_up()
    worker.ask("GET", "backup.db")
    worker.get(table)
    assert is_backed_up()
    worker.at(table, "log", moves=json.dumps([{"do": "end"}]))
    assert not is_backed_up()
    worker.restore(backups[0])
    assert is_backed_up()
    worker.swap_back()
    assert not is_backed_up()


def test_the_pinned_wheels_are_what_the_app_imports():
    left_out = [gathering.PACKAGE / path for path in gathering.NOT_FOR_THE_PHONE]
    named = {
        name.partition(".")[0]
        for file in gathering.PACKAGE.rglob("*.py")
        if not any(map(file.is_relative_to, left_out))
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level)
        for name in ([node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names])
    }
    program = f"import sys; before = set(sys.modules); import {', '.join(named)}; print(*set(sys.modules) - before)"
    loaded = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout.split()
    makers = {module: found[0].lower().replace("-", "_") for module, found in packages_distributions().items()}
    pinned = dict(file.split("-")[:2] for file in fetching.WHEELS)
    # Libraries take these up where they happen to be installed.
    needed = {*loaded} - {"typing_extensions", "numpy", "pandas", "colorama"} | named
    assert {makers[module] for module in needed - {"companion"} if module in makers} == set(pinned)
    assert [name for name in ("flask", "sqlite_utils") if version(name).split(".")[0] != pinned[name][0]] == []


@pytest.fixture
def build(tmp_path, monkeypatch):
    """With an empty cache, and only the programs that a test writes."""
    (programs := tmp_path / "bin").mkdir()
    monkeypatch.setattr("companion.commands.pocket.user_cache_path", lambda *_, **__: tmp_path)

    def run(lang="C", **scripts):
        for name, script in scripts.items():
            (programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (programs / name).chmod(0o755)
        env = {"LC_ALL": lang, "PATH": str(programs)}
        refused = CliRunner().invoke(main, ["pocket", str(tmp_path / "site")], env=env, catch_exceptions=False)
        assert refused.exit_code == 1
        return refused.stderr

    return run


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-ins for npm are shell scripts.")
def test_a_build_that_fails_says_why_and_leaves_nothing(build, tmp_path):
    assert "needs npm" in build()
    assert "npm が必要" in build("ja_JP.UTF-8")
    assert re.search("needs a network.*ENOTFOUND", build(npm="echo ENOTFOUND >&2; exit 1"), re.DOTALL)
    assert "checksum" in build(npm='echo forged > "pyodide-${2#*@}.tgz"')
    assert [*(tmp_path / "site").iterdir(), *tmp_path.glob("*.tgz")] == []


def test_a_folder_with_something_in_it_is_left_alone(build, tmp_path):
    (tmp_path / "site").mkdir()
    (photo := tmp_path / "site" / "photo.jpg").write_text("precious")
    assert "already holds something" in build()
    assert list(photo.parent.iterdir()) == [photo]
