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
class CardRules:
    game: str
    slug: str
    number: int | None
    name: Text
    name_in_a_sentence: Text
    effect: Text  # One line that holds under every option and marks any reading of ours.
    situations: tuple[Situation, ...]

    @property
    def picture(self) -> str:
        """Its path under `static/`."""
        return f"{self.game}/cards/{self.slug}.svg"

    @property
    def alike(self) -> list["CardRules"]:
        """The cards with the very same effect, itself included."""
        return [card for card in cards()[self.game].values() if card.effect == self.effect]

    @property
    def rulings(self) -> tuple[str, ...]:
        """The ids from all its situations, each once."""
        return tuple(dict.fromkeys(ruling for situation in self.situations for ruling in situation.rulings))

    def rulings_when(self, situation: str) -> tuple[str, ...]:
        return next((each.rulings for each in self.situations if each.id == situation), ())

    def by_answer(self) -> list[tuple[list[Situation], list[str]]]:
        """Its situations and their rulings, with those that the same ruling answers put together."""
        groups: dict[str, list[Situation]] = {}
        for situation in self.situations:
            groups.setdefault(situation.rulings[0], []).append(situation)
        return [(group, list(dict.fromkeys(id for each in group for id in each.rulings))) for group in groups.values()]


@cache
def cards() -> Mapping[str, Mapping[str, CardRules]]:
    """By game id and then by slug, in listing order."""
    return MappingProxyType({game: _cards(game) for game in books()})


def _cards(game: str) -> Mapping[str, CardRules]:
    data = read(game, "cards")
    titles = {name: Text(**title) for name, title in data.get("situation", {}).items()}
    found = {}
    for slug, card in data.get("card", {}).items():
        situations = tuple(Situation(name, titles[name], tuple(ids)) for name, ids in card["rulings"].items())
        names = Text(**card["name"]), Text(**card.get("name_in_a_sentence", card["name"]))
        found[slug] = CardRules(game, slug, card.get("number"), *names, Text(**card["effect"]), situations)
    return MappingProxyType(found)
