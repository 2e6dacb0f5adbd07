"""Whatever a person could have bookmarked, or a script fetched, in a release still answers."""

import json
import shutil
from pathlib import Path

FIXTURES = Path(__file__).parent.parent / "fixtures"


def test_every_address_of_release_1_answers(own_app, device):
    own_app.stop()
    shutil.copyfile(FIXTURES / "release-1.db", own_app.data / "kumakuku.db")
    seen, host = json.loads((FIXTURES / "release-1.json").read_text(encoding="utf-8")), device(at=own_app.start())
    host.become(seen["cookies"], seen["table"])
    addresses = (FIXTURES / "release-1-addresses.txt").read_text(encoding="utf-8").format(**seen).split()
    statuses = {}
    for address in addresses:
        with host.http.stream("GET", address, follow_redirects=True) as answer:
            statuses[address] = answer.status_code
    assert len(statuses) > 90
    assert {address: status for address, status in statuses.items() if status != 200} == {}
