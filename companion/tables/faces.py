"""Each person's face: an animal with a colour of its own."""

from collections.abc import Mapping

from ..games.interface import Player
from .info import Person

FACES = 12


def faces_of(people: Mapping[Player, Person]) -> dict[Player, int]:
    """Someone who has not chosen gets one by their id, so that it never changes."""
    return {p: (int(p[1:]) - 1) % FACES if person.face is None else person.face for p, person in people.items()}
