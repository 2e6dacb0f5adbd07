"""The card for a game's box, and the invite-only server."""

import re
from contextlib import closing

import pytest

from companion.commands.data_folder import sole_store
from companion.editions.server.routes.box import MAKING
from companion.storage.backups import checked_backup, copy_into
from companion.storage.replacing import replace_database
from tests.support.device import text_of
from tests.support.in_process import InProcess
from tests.support.league_tour import make_group, record_of, upload


@pytest.fixture
def owner(own_app, device):
    (owner := device(at=own_app)).get(own_app.owner_path)
    return owner


def card_on(printer, page="/owner/card"):
    return re.search(r'src="(/box/\w+/\w+)/qr.svg"', printer.get(page).text)[1]


def table_from(app, guest, card, **fields):
    guest.get(card)
    answer = guest.submit(card, **fields)
    assert answer.status_code == 303, text_of(answer.text)
    return app.store.table(answer.headers["Location"].split("/")[2])


def test_a_card_starts_one_table_with_the_settings_last_saved_and_a_preview_makes_nothing(own_app, device, owner):
    card = card_on(owner)
    assert owner.submit("/owner/card", chips="20", real_chips="yes").status_code == 303
    assert owner.submit("/owner/card", chips="0").status_code == 422
    guest = device(at=own_app)
    with own_app.store.connection() as db:
        writes = db.total_changes
        assert "/rules/kuku21/walkthrough" in guest.get(card).text and db.total_changes == writes
    assert f'href="{card}"' in guest.get("/rules/kuku21/walkthrough", step=99).text
    table = table_from(own_app, guest, card, name="Aki", id="one tap")
    assert table_from(own_app, guest, card, name="Aki", id="one tap") == table
    assert (table.plan.options["chips"], table.settings["real_chips"], [*table.names.values()]) == (20, True, ["Aki"])
    bears = table_from(own_app, guest, card_on(owner, "/owner/card?game=shy_bear"), count="3")
    assert (bears.game_id, len(bears.playing)) == ("shy_bear", 3)
    assert table.id not in device(at=own_app).get(card).text
    assert {guest.get("/owner/card").status_code, guest.submit("/owner/card", chips="5").status_code} == {403}


def test_a_keepers_card_has_its_own_settings_leads_into_no_league_and_outlasts_its_group(own_app, device, owner):
    group = make_group(keeper := device(at=own_app), ["Aki", "Ben"], "Secret society")
    keeper.submit(f"{group}/card", chips="9")
    card, guest = card_on(keeper, f"{group}/card"), device(at=own_app)
    table = table_from(own_app, guest, card, name="Aki")
    assert (table.plan.options["chips"], table.group) == (9, None)
    assert guest.get(f"{group}/").status_code == 404
    assert not re.search("Secret|Ben|/g/", guest.get(card).text + guest.get("/").text)
    assert table_from(own_app, guest, card_on(owner)).plan.options["chips"] == 15
    keeper.submit(f"{group}/delete")
    assert table_from(own_app, guest, card).plan.options["chips"] == 15


def test_invite_only_lets_only_the_owners_card_make_anything_but_anyone_join(own_app, device, owner):
    group = make_group(early := device(at=own_app), ["Aki", "Ben"])
    own_app.edition.invite_only = True
    assert set(own_app.app.view_functions) >= MAKING
    keepers_card, one_off = card_on(early, f"{group}/card"), owner.make_table()
    guest = device(at=own_app).sit(one_off.code(), "Chie")

    def attempts(who):
        form = {"game": "kuku21", "name": "Dai", "title": "Club"}
        posts = [who.submit(path, **form) for path in ("/tables", "/groups/new", keepers_card)]
        return {answer.status_code for answer in [*posts, upload(who, record_of(["Aki", "Ben"], ["Aki"]))]}

    for card in (keepers_card, f"/box/kuku21/{'0' * 20}"):
        guest.get(card)
        assert attempts(guest) == {403}
    assert early.submit(f"{group}/night", game="kuku21").status_code == 403
    assert "scan the house’s card" in guest.get("/groups/new").text
    assert own_app.store.table_count() == 2
    guest.get(card_on(owner)), guest.get(keepers_card)
    assert attempts(guest) == {303}


def test_the_owners_card_outlasts_an_older_backup_and_a_move_to_a_new_server(own_app, device, owner, tmp_path):
    def backup(name):
        with own_app.store.connection() as db:
            copy_into(db, tmp_path / name)
        return checked_backup((tmp_path / name).read_bytes())

    def still_invites(app, database):
        app.stop()
        replace_database(app.data, database)
        with sole_store(app.data):
            pass
        app.start().edition.invite_only = True
        return table_from(app, device(at=app), card)

    older, card = backup("older.db"), card_on(owner)
    assert still_invites(own_app, older)
    (tmp_path / "new").mkdir()
    with closing(InProcess(tmp_path / "new")) as new:
        assert still_invites(new, backup("later.db")) and still_invites(new, older)
