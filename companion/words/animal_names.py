"""What people are called: their name, or until they have one their animal, in the reader's language."""

from collections.abc import Mapping
from itertools import count

from ..games.interface import Player
from ..tables.faces import ANIMALS, faces_of
from ..tables.info import Person
from ..tables.names import name_key
from .voice import Voice


def called(people: Mapping[Player, Person], voice: str) -> dict[Player, str]:
    """No two are alike: beside someone who is really called Fox, the animal is Fox 2."""
    names = {player: person.name for player, person in people.items()}
    if all(names.values()):
        return names
    say, faces, taken = Voice(voice), faces_of(people), set(map(name_key, names.values()))
    for player in [player for player, name in names.items() if not name]:
        animal = say(f"face.{ANIMALS[faces[player]]}")
        numbered = (f"{animal} {n}" if n > 1 else animal for n in count(1))
        names[player] = next(name for name in numbered if name_key(name) not in taken)
        taken.add(name_key(names[player]))
    return names
