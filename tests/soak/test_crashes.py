"""The server killed in mid-play."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from tests.support.device import version_in
from tests.support.effort import THOROUGH
from tests.support.wire import Wire

KILLS = 50 if THOROUGH else 4


def entry(version):
    """Two corrections and an undo, over and over, so that any prefix of the log has known chips."""
    if version % 3 == 2:
        return {"undo": "1"}
    payer, payee = ("p1", "p2") if version % 6 < 3 else ("p2", "p1")
    return {"moves": f'[{{"do": "adjust", "from": "{payer}", "to": "{payee}", "chips": 1, "note": "#{version}#"}}]'}


def test_every_acknowledged_move_and_the_whole_undo_history_survive(own_server, device):
    host, picker = device(at=own_server).start_game(["Aki", "Ben"]), random.Random(0)
    acknowledged = 0

    def post_until_cut_off(wire):
        nonlocal acknowledged
        while True:
            try:
                # The post that was in flight at the kill goes again with its id, as a phone's would.
                status, _ = wire.post(f"1.{acknowledged}", f"post-{acknowledged}", **entry(acknowledged))
            except (OSError, HTTPException):
                return
            assert status == 200
            acknowledged += 1

    with ThreadPoolExecutor(1) as pool:
        for _ in range(KILLS):
            before, posting = acknowledged, pool.submit(post_until_cut_off, Wire(own_server.port, host))
            while acknowledged < before + 2 and not posting.done():
                time.sleep(0.001)
            time.sleep(picker.uniform(0, 0.01))
            own_server.kill()
            posting.result()
            own_server.start()
            assert version_in(host.look()) in (f"1.{acknowledged}", f"1.{acknowledged + 1}")

    stored = int(host.version.partition(".")[2])
    standing = [n for n in range(stored) if n % 3 == 0 or (n % 3 == 1 and n == stored - 1)]
    assert len(standing) > KILLS / 2
    for number in reversed(standing):
        assert host.post("log", undo="1").status_code == 200
        assert host.post("log", redo="1").status_code == 200
        assert host.get("games/1/record.json").json()["moves"][-1]["note"] == f"#{number}#"
        host.post("log", undo="1")
    assert "nothing to undo" in host.post("log", undo="1").text
    assert host.chips() == {"Aki": 15, "Ben": 15}
