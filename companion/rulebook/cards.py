"""Each game's cards, and the rulings that say what they do in each situation."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType

from .rulings import Text, books, read


@dataclass(frozen=True)
class Situation:
    """Something that can happen to a card. Its first ruling is the one that answers it."""

    id: str
    title: Text
    rulings: tuple[str, ...]


@dataclass(frozen=True)
class Card:
    game: str
    slug: str
    number: int | None
    name: Text
    effect: Text  # One line that holds under every option and has no reading of ours in it.
    situations: tuple[Situation, ...]

    @property
    def picture(self) -> str:
        """Its path under `static/`."""
        return f"cards/{self.game}/{self.slug}.svg"

    @property
    def rulings(self) -> tuple[str, ...]:
        """The ids from all its situations, each once."""
        return tuple(dict.fromkeys(ruling for situation in self.situations for ruling in situation.rulings))


@cache
def cards() -> Mapping[str, Mapping[str, Card]]:
    """By game id and then by slug, in listing order: `cards()["kuku21"]["cat"]`."""
    return MappingProxyType({game: _cards(game) for game in books()})


def _cards(game: str) -> Mapping[str, Card]:
    data = read(game, "cards")
    titles = {name: Text(**title) for name, title in data["situation"].items()}
    found = {}
    for slug, card in data["card"].items():
        situations = tuple(Situation(name, titles[name], tuple(ids)) for name, ids in card["rulings"].items())
        found[slug] = Card(game, slug, card.get("number"), Text(**card["name"]), Text(**card["effect"]), situations)
    return MappingProxyType(found)
