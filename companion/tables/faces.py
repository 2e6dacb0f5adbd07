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
    """Someone stored without a face gets the one that goes with their id, or else a free one."""
    faces = {p: person.face % FACES for p, person in people.items() if person.face is not None}
    for p in sorted(people.keys() - faces.keys(), key=lambda p: int(p[1:])):
        faces[p] = _rarest(Counter(faces.values()), (int(p[1:]) - 1) % FACES)
    return faces


def free_face(people: Mapping[Player, Person], wanted: int | None = None) -> int:
    """For a newcomer. Once all are worn, it is one that no player has, so the game's seats still differ."""
    return _rarest(_wear(people), wanted)


def taken_faces(people: Mapping[Player, Person], chooser: Player) -> set[int]:
    """Those that someone may not change to."""
    wear = _wear(people, without=chooser)
    worn = {face for face in range(FACES) if wear[face]}
    if len(worn) == FACES:
        worn = {face for face in worn if wear[face] >= _PLAYING}
    return (worn if len(worn) < FACES else set()) - {faces_of(people)[chooser]}


def choose_face(info: TableInfo, chooser: Player, face: int) -> TableInfo:
    faces = faces_of(info.people)
    if face in taken_faces(info.people, chooser):
        raise Problem("face.taken", who=next(p for p in info.people if faces[p] == face))
    # Everyone's is stored, so that freeing one face cannot change another person's.
    faces[chooser] = face
    return replace(info, people={p: replace(person, face=faces[p]) for p, person in info.people.items()})


_PLAYING = 100  # A player's face weighs more than any number of onlookers'.


def _wear(people: Mapping[Player, Person], without: Player | None = None) -> Counter[int]:
    wear: Counter[int] = Counter()
    for p, face in faces_of(people).items():
        if p != without:
            wear[face] += _PLAYING if people[p].playing else 1
    return wear


def _rarest(wear: Counter[int], wanted: int | None) -> int:
    return min(range(FACES), key=lambda face: (wear[face], face != wanted))
