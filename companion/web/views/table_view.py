"""The one outgoing filter: a table as anyone who may watch it may see it. Templates get nothing else of it."""

import time
from collections import Counter
from typing import NamedTuple

from ...games.interface import Player
from ...play.command import Announcement
from ...tables.faces import faces_of
from ...tables.info import GameInfo, Person, TableInfo
from ...tables.lobby import finish_time, planned_aids
from ...tables.seating import devices_of, spare_animals
from ...words.voice import Voice


class TableView(NamedTuple):
    """It leaves out the devices and what they keep in private. The game itself is seen through a Screen."""

    id: str
    code: str
    created: float
    game_id: str
    in_lobby: bool
    people: dict[Player, Person]
    faces: dict[Player, int]
    spare_animals: list[Player]
    playing: tuple[Player, ...]
    first: Player | None
    games: tuple[GameInfo, ...]
    aids: dict[Player, str]  # In the game on the screen, or the one being set up.
    locked: bool
    settings: dict[str, str | bool]
    finish_by: float | None
    coached: bool
    walkthrough: int | None
    group: str | None
    announcements: list[Announcement]
    phones: dict[Player, list[bool]]  # For each device in someone's seat, whether their aid opens on it.

    @classmethod
    def of(cls, info: TableInfo, announcement: Announcement | None = None) -> "TableView":
        alerts = [Announcement(alert.key, {"who": alert.who}) for alert in info.alerts]
        return cls(
            id=info.id,
            code=info.code,
            created=info.created,
            game_id=info.game_id,
            in_lobby=info.plan is not None,
            people=info.people,
            faces=faces_of(info.people),
            spare_animals=spare_animals(info),
            playing=info.playing,
            first=info.first,
            games=info.games,
            aids=planned_aids(info) if info.plan else info.games[-1].aids,
            locked=info.locked,
            settings=info.settings,
            finish_by=finish_time(info, time.time()),
            coached=info.coached,
            walkthrough=info.walkthrough,
            group=info.group,
            announcements=[*alerts, announcement] if announcement else alerts,
            phones={p: [info.devices[key].aided for key in devices_of(info, p)] for p in info.people},
        )

    def announced(self, say: Voice) -> str:
        return say.sentences([say(key, **facts) for key, facts in self.announcements])

    @property
    def wins(self) -> Counter[Player]:
        return Counter(result.player for game in self.games if game.counted for result in game.results if result.won)
