"""Whatever happens to the browser, a move that was shown has been stored, and one that was not stored is not shown."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

from click.testing import CliRunner
from playwright.sync_api import expect

from companion.cli import main
from companion.storage.backups import copy_into
from tests.support.device import Device, text_of
from tests.support.effort import thorough
from tests.support.pocket import PATIENCE

KILLS = 20
# Logs without a pause, and prints the version that each answer acknowledges.
KEEP_PLAYING = """() => void (async () => {
  let { version } = document.getElementById("view").dataset;
  for (let turn = 0; ; turn++) {
    const [from, to] = version.split(".")[1] % 2 ? ["p1", "p2"] : ["p2", "p1"];
    const moves = JSON.stringify([{ do: "adjust", from, to, chips: 1 }]);
    const body = new URLSearchParams({ token: document.body.dataset.token, id: crypto.randomUUID(), version, moves });
    const answer = await fetch("log", { method: "POST", body });
    version = /data-version="(.+?)"/.exec(await answer.text())[1];
    console.log("acknowledged", version);
  }
})()"""


def back_up(phone, folder):
    return phone.open().download("#backup", folder)


def restore(phone, file):
    with phone.open().page.expect_navigation():
        phone.page.locator("#restore").set_input_files(file)


@thorough
def test_killing_the_browser_in_mid_play_loses_no_acknowledged_move(offline, tmp_path):
    phone, chance = offline.start_set(), random.Random(14)
    for _ in range(KILLS):
        heard = []
        phone.page.on("console", lambda line, heard=heard: heard.extend(line.text.split("acknowledged 1.")[1:]))
        with phone.page.expect_console_message(lambda line: "acknowledged" in line.text):
            phone.page.evaluate(KEEP_PLAYING)
        phone.page.wait_for_timeout(chance.randrange(150))
        phone.kill()
        assert phone.switch_on().open(phone.table).version >= int(heard[-1])
    last = phone.version
    with closing(sqlite3.connect(back_up(phone, tmp_path))) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("SELECT count(*) FROM entries").fetchone() == (last,)
    assert last > KILLS


@thorough
def test_the_worker_may_be_stopped_between_taps_or_under_one(offline):
    phone = offline.start_set()
    phone.tap("#p2").stop_worker()
    phone.tap("#outs")
    assert phone.version == 2
    phone.tap("#p3").page.locator("#outs").tap()
    phone.stop_worker()
    expect(phone.page.locator("#view")).to_have_attribute("data-version", "1.3", timeout=PATIENCE)
    expect(phone.page.locator("#offline")).to_be_empty()
    phone.stop_worker()
    assert phone.open(phone.table).version == 3


@thorough
def test_two_tabs_show_each_others_moves_and_outlive_each_other(offline):
    phone, first = offline.start_set(), offline.page
    phone.page = second = phone.context.new_page()
    phone.open(phone.table).log_out("p2")
    expect(first.locator("#view")).to_have_attribute("data-version", "1.2", timeout=PATIENCE)
    other = json.dumps([{"do": "outs", "who": ["p3"]}])
    assert phone.post("log", version="1.1", moves=other) == 409
    phone.stop_worker()
    phone.page = first
    phone.log_out("p3")
    expect(second.locator("#view")).to_have_attribute("data-version", "1.3", timeout=PATIENCE)
    first.close()
    phone.page = second
    assert phone.log_out("p1").version == 4


@thorough
def test_with_storage_full_a_move_is_refused_and_can_be_made_once_there_is_room(offline, host, tmp_path):
    phone, origin = offline.start_set(), host.url.removesuffix(host.path)
    # Chromium remembers for a while that there was room, so it is started afresh.
    phone.close()
    devtools = phone.switch_on().devtools()
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    phone.open(phone.table).log_out("p2").sees("could not store that", "#notice")
    assert phone.version == phone.open(phone.table).version == 1
    with closing(sqlite3.connect(back_up(phone, tmp_path))) as db:
        assert db.execute("SELECT count(*) FROM entries").fetchone() == (1,)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    phone.open(phone.table)
    assert phone.log_out("p3").version == 2
    phone.stop_worker()
    assert phone.open(phone.table).version == 2


def test_history_moves_from_the_phone_to_a_laptop_and_back(offline, own_app, tmp_path):
    phone = offline.start_set().log_out("p2")
    on_the_phone, file = phone.table, back_up(phone, tmp_path)
    own_app.stop()
    assert CliRunner().invoke(main, ["restore", str(file), "--data", str(own_app.data)]).exit_code == 0
    owner = Device(own_app.start().url, "en", own_app.transport)
    owner.get(own_app.owner_path)
    owner.base = on_the_phone.removeprefix(phone.url).rstrip("/")
    assert "Ben is out" in text_of(owner.look())
    owner.play({"do": "outs", "who": ["p3"]})
    friends = Device(own_app.url, "en", own_app.transport).start_game(["Emi", "Fumi"], "shy_bear")
    assert CliRunner().invoke(main, ["backup", str(tmp_path / "laptop.db"), "--data", str(own_app.data)]).exit_code == 0

    with closing(
        sqlite3.connect(shutil.copy(tmp_path / "laptop.db", tmp_path / "next.db"), isolation_level=None)
    ) as db:
        db.execute("INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('kumakuku', 'next', '')")
        copy_into(db, newer := tmp_path / "newer.db")
    (cut := tmp_path / "cut.db").write_bytes(file.read_bytes()[:9000])
    for refused, why in ((newer, "newer Kumakuku"), (cut, "damaged"), (__file__, "not a Kumakuku backup")):
        restore(phone, refused)
        phone.sees(why, ".problem")
    assert phone.open(on_the_phone).version == 2

    restore(phone, tmp_path / "laptop.db")
    phone.sees("1 game, last played", "#present")
    assert phone.layout_faults(may_scroll=True) == []
    phone.page.locator("#confirm-restore").tap()
    phone.sees("2 games", "#restored")
    assert phone.layout_faults(may_scroll=True) == []
    phone.stop_worker()
    phone.open(f"{friends.base}/").sees("Fumi", "#view")
    assert phone.open(on_the_phone).log_out("p1").version == 4
    with phone.open("/backup").page.expect_navigation():
        phone.page.locator("#swap-back").tap()
    assert phone.open(on_the_phone).version == 2
