"""Each game's narrator, by the game's id."""

from . import kuku21, shy_bear
from .narrator import Narrator

NARRATORS: dict[str, Narrator] = {"kuku21": kuku21.NARRATOR, "shy_bear": shy_bear.NARRATOR}
