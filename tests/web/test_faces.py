import re

from hypothesis import given
from hypothesis import strategies as st

from companion.tables.faces import FACES, faces_of
from companion.tables.info import Person
from tests.support.device import text_of


def faces_on(host):
    """As the board's lobby shows them."""
    found = re.findall(r'id="(p\d+)" class="place">\s*<i class="face f(\d+)"', host.get("board").text)
    return {person: int(face) for person, face in found}


def table_of(host, count):
    host.make_table("kuku21", "Guest 1")
    for n in range(2, count + 1):
        host.post("people", name=f"Guest {n}")
    return host


def test_faces_differ_and_stay_put_as_people_come_and_go(device):
    host = table_of(device(), 12)
    for n in range(13, 41):
        before = faces_on(host)
        host.post(f"people/p{n - 11}", remove="yes")
        host.post("people", name=f"Guest {n}")
        after = faces_on(host)
        assert len(set(after.values())) == 12
        assert all(before[person] == after[person] for person in before.keys() & after.keys())


def test_a_chosen_face_outlasts_a_restart_and_nobody_else_can_take_it(device, own_app):
    host = table_of(device(at=own_app), 3)
    assert host.post("people/p1/face", face="crab").status_code == 200
    assert host.post("people/p1/face", face="crab").status_code == 200
    assert "Guest 1 has that animal" in text_of(host.post("people/p2/face", face="crab").text)
    assert host.post("people/p2/face", face="bear").status_code == 422
    assert host.post("people/p3/face", face="rabbit").status_code == 200
    own_app.restart()
    assert faces_on(host) == {"p1": 15, "p2": 1, "p3": 0}
    assert device(at=own_app).watch(host.code()).post("people/p2/face", face="cow").status_code == 403


def test_in_a_crowd_any_twelve_players_differ(device):
    host = table_of(device(), 40)
    assert "Guest 2 has that animal" in text_of(host.post("people/p1/face", face="chick").text)
    assert host.post("people/p1/face", face="crab").status_code == 200
    assert len(set(faces_on(host).values())) == 12


@given(st.lists(st.tuples(st.none() | st.integers(0, FACES - 1), st.booleans()), max_size=40))
def test_whatever_was_stored_no_two_are_alike_while_there_are_enough(stored):
    people = {f"p{n}": Person("", playing, face=face) for n, (face, playing) in enumerate(stored, 1)}
    faces, players = faces_of(people), [p for p in people if people[p].playing]
    assert len(set(faces.values())) == min(len(people), FACES)
    assert len({faces[p] for p in players}) == min(len(players), FACES)
