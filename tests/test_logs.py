"""What a server writes to its log when it is at fault."""

import logging

from companion.commands.logs import keep_logs_clean
from companion.storage.store import Store


def test_a_fault_is_logged_with_its_lines_but_no_code_token_or_name(own_app, device, monkeypatch, capsys):
    def fail(store, typed):
        try:
            {}[typed]
        except KeyError as error:
            raise ValueError(store.tables()) from error

    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.getLogger(own_app.app.name), "handlers", [])
    monkeypatch.setattr("threading.excepthook", None)
    keep_logs_clean()
    host = device(at=own_app).start_game(["Akiko", "Benjamin"])
    code = host.code()
    own_app.app.config["PROPAGATE_EXCEPTIONS"] = False
    monkeypatch.setattr(Store, "table_with_code", fail)
    assert host.get(f"/j/{code}").status_code == 500
    log = capsys.readouterr().err
    assert log.startswith("ERROR") and log.endswith("\nValueError\n") and "\nKeyError\n" in log and "in join\n" in log
    assert [secret for secret in (code, "Akiko", host.base.rpartition("/")[2]) if secret in log] == []
