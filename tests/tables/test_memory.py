"""Which tables stay in memory."""

import gc
import weakref

from companion.play import all_tables


def test_big_tables_make_room_and_a_deleted_one_goes_at_once(own_app, device, monkeypatch):
    monkeypatch.setattr(all_tables, "MOVES_IN_MEMORY", 50)
    tables, hosts, held = own_app.app.extensions["site"].tables, [], []
    for _ in range(4):
        hosts.append(host := device(at=own_app).start_game(["Aki", "Ben"], chips=99))
        host.play(*[{"do": "adjust", "from": "p1", "to": "p2", "chips": 1}] * 20)
        held.append(weakref.ref(tables.table(host.base.rpartition("/")[2])))

    def in_memory():
        gc.collect()
        return [table() is not None for table in held]

    assert in_memory() == [False, False, True, True]
    hosts[3].submit("host/delete")
    assert in_memory() == [False, False, True, False]
    assert hosts[0].chips() == {"Aki": 79, "Ben": 119}
