"""Help with the app: topics that the look-up finds as it does rulings. app-help.toml has their words and buttons."""

import re
import tomllib
from collections.abc import Mapping, Set
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import ClassVar

from msgspec import Struct, convert

from ..words.voice import Voice
from .rulings import Text, game_ids, read

PHONES, ONE_PHONE = "phones", "one_phone"
_LABEL = re.compile(r"\{([\w.-]+)\}")


def label(key: str, voice: str) -> str:
    """A control's words, up to any that it fills in: the "Undo" of "Undo: round 2"."""
    return Voice(voice)(key).partition("{")[0].rstrip(":： ")


class _Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    when: str = ""
    game: str | None = None  # The one whose file it is in.

    def holds(self, game: str | None, facts: Set[str]) -> bool:
        """With no `game`, every game's parts do."""
        return (game is None or self.game in (None, game)) and facts >= set(self.when.split())


class HelpLine(_Part, frozen=True):
    en: str
    ja: str
    easy: str

    @property
    def labels(self) -> list[str]:
        return _LABEL.findall(self.en + self.ja + self.easy)

    def read(self, voice: str) -> str:
        return _LABEL.sub(lambda quoted: label(quoted[1], voice), Text(self.en, self.ja, self.easy)(voice))


class Button(_Part, frozen=True):
    label: str
    finds: str
    sheet: str | None = None
    page: str | None = None


class Topic(Struct, frozen=True, forbid_unknown_fields=True, rename={"lines": "line", "buttons": "button"}):
    basis: ClassVar[str] = "app"

    id: str
    title: Text
    lines: tuple[HelpLine, ...]
    buttons: tuple[Button, ...] = ()

    def text(self, voice: str, game: str | None, edition: str = PHONES) -> str:
        return Voice(voice).sentences(line.read(voice) for line in self.lines if line.holds(game, {edition}))


@cache
def topics() -> Mapping[str, Topic]:
    """By id, each with what the games add to it."""
    shared = tomllib.loads((files(__package__) / "app-help.toml").read_text(encoding="utf-8"))
    entries = {entry["id"]: entry for entry in shared["topic"]}
    for game in game_ids():
        for added in read(game, "app-help").get("topic", ()):
            for kind in ("line", "button"):
                entries[added["id"]].setdefault(kind, []).extend({**part, "game": game} for part in added.get(kind, ()))
    return MappingProxyType(convert(entries, dict[str, Topic]))
