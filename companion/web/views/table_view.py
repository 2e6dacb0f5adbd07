"""The one outgoing filter: a table as anyone who may watch it may see it. Templates get nothing else of it."""

from collections import Counter
from typing import NamedTuple

from ...games.interface import Player
from ...play.table import Announcement
from ...tables.faces import faces_of
from ...tables.info import GameInfo, Person, TableInfo


class TableView(NamedTuple):
    """It leaves out the devices and what they keep in private. The game itself is seen through a Screen."""

    id: str
    code: str
    created: float
    game_id: str
    in_lobby: bool
    people: dict[Player, Person]
    names: dict[Player, str]
    faces: dict[Player, int]
    playing: tuple[Player, ...]
    first: Player | None
    games: tuple[GameInfo, ...]
    locked: bool
    coached: bool
    walkthrough: int | None
    group: str | None
    announcement: Announcement | None

    @classmethod
    def of(cls, info: TableInfo, announcement: Announcement | None = None) -> "TableView":
        return cls(
            id=info.id,
            code=info.code,
            created=info.created,
            game_id=info.game_id,
            in_lobby=info.plan is not None,
            people=info.people,
            names=info.names,
            faces=faces_of(info.people),
            playing=info.playing,
            first=info.first,
            games=info.games,
            locked=info.locked,
            coached=info.coached,
            walkthrough=info.walkthrough,
            group=info.group,
            announcement=announcement,
        )

    @property
    def wins(self) -> Counter[Player]:
        return Counter(result.player for game in self.games if game.counted for result in game.results if result.won)
