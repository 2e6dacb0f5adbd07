"""Playing at a group's table without joining the group."""

from tests.support.device import text_of
from tests.support.league_tour import make_group, regulars
from tests.support.night_tour import END, START_SET, outs


def play(host):
    host.look()
    host.post("start")
    host.play(START_SET, outs(1), END)


def results(host, group):
    return host.get(f"{group}/results.csv").text


def test_a_guest_plays_but_is_not_in_the_group_and_cannot_read_its_league(device):
    group = make_group(aki := device(), ["Aki", "Ben"])
    guest = device().watch(aki.code())
    assert guest.submit("seat", name="Zoe", guest="on").status_code == 303
    play(aki)
    assert "Zoe" in text_of(aki.look()) and "Zoe" in aki.get("results.csv").text
    assert list(regulars(aki, group)) == ["Aki", "Ben"]
    assert "Ben" in results(aki, group) and "Zoe" not in results(aki, group)
    assert guest.get(f"{group}/").status_code == 404


def test_a_typed_newcomer_can_be_made_a_guest_and_can_join_after_all(device):
    group = make_group(aki := device(), ["Aki", "Ben", "Zoe"])
    assert [aki.post("people/p3", guest="yes", was="Zoe").status_code for _ in range(2)] == [200, 200]
    assert aki.post("people/p3", name="Zoey", was="Zoe").status_code == 200
    play(aki)
    assert list(regulars(aki, group)) == ["Aki", "Ben"]
    aki.post("people/p3", guest="no")
    assert "Zoey" in regulars(aki, group) and "Zoey" in results(aki, group)


def test_becoming_a_guest_takes_no_result_out_of_the_league(device):
    group = make_group(aki := device(), ["Aki", "Ben"])
    play(aki)
    before = results(aki, group)
    assert "in the league already" in text_of(aki.post("people/p1", guest="yes").text)
    assert results(aki, group) == before
