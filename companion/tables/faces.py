"""Each person's face: an animal with a colour of its own."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from ..games.interface import Player, Problem
from .info import Person, TableInfo

# In the order of static/faces.svg. A face is stored as its place here, so add new ones at the end.
ANIMALS = (
    *("rabbit", "chick", "frog", "fox", "penguin", "pig", "elephant", "dog"),
    *("octopus", "sheep", "monkey", "lion", "whale", "cow", "mouse", "crab"),
)
FACES = len(ANIMALS)


def faces_of(people: Mapping[Player, Person]) -> dict[Player, int]:
    """No two are alike while there are enough. In a crowd, the players' at least differ from each other."""
    # Someone stored without a face has the one that goes with their id.
    faces = {p: (_number(p) - 1 if person.face is None else person.face) % FACES for p, person in people.items()}
    wear = Counter(faces.values())
    if len(wear) == len(faces):
        return faces
    settled: set[int] = set()
    for p in sorted(people, key=lambda p: (not people[p].playing, people[p].face is None, _number(p))):
        if faces[p] in settled:
            spare = min(range(FACES), key=lambda face: (face in settled, wear[face]))
            if not wear[spare] or (people[p].playing and spare not in settled):
                wear[faces[p]] -= 1
                wear[spare] += 1
                faces[p] = spare
        settled.add(faces[p])
    return faces


def free_face(people: Mapping[Player, Person], wanted: int | None = None) -> int:
    """For a newcomer: one that the fewest have."""
    wear = Counter(faces_of(people).values())
    return min(range(FACES), key=lambda face: (wear[face], face != wanted))


def taken_faces(people: Mapping[Player, Person], chooser: Player) -> set[int]:
    """Those that someone may not change to: everyone else's, or in a crowd the players'."""
    faces = faces_of(people)
    for holders in (people, [p for p in people if people[p].playing]):
        if len(taken := {faces[p] for p in holders} - {faces[chooser]}) < FACES - 1:
            return taken
    return set()


def choose_face(info: TableInfo, chooser: Player, face: int) -> TableInfo:
    faces = faces_of(info.people)
    holder = next((p for p in (*info.playing, *info.people) if faces[p] == face), chooser)
    if face in taken_faces(info.people, chooser):
        raise Problem("face.taken", who=holder)
    # With exactly enough to go round, the two trade.
    if len(faces) == FACES:
        faces[holder] = faces[chooser]
    faces[chooser] = face
    # Everyone's is stored, so that freeing one face cannot change another person's.
    return replace(info, people={p: replace(person, face=faces[p]) for p, person in info.people.items()})


def _number(person: Player) -> int:
    return int(person[1:])
