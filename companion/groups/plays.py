"""A group's finished games, one by one."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import astuple

from ..tables.info import GameInfo, TableInfo
from ..tables.results import finishing_order
from .nights import PAUSE, UNDATED
from .roster import Roster


class Placing(NamedTuple):
    regular: str
    rank: int | None
    won: bool
    score: int | None
    gain: int | None


class Play(NamedTuple):
    table_id: str
    number: int
    game: str
    started: float
    seconds: float | None
    counted: bool
    placings: list[Placing]  # Best first.

    def in_order(self, names: Mapping[str, str]) -> "Play":
        """Someone who is not in `names` has been removed."""
        placings = sorted(self.placings, key=lambda p: finishing_order(p.rank, p.score, names.get(p.regular, "")))
        return self._replace(placings=placings)


def plays_at(info: TableInfo) -> list[Play]:
    """One table's, the earliest first, with its own ids for people. It need not be in a group."""

    def play(game: GameInfo) -> Play:
        placings = [Placing(*astuple(each)) for each in game.results]
        return Play(info.id, game.number, game.game, game.date or UNDATED, game.seconds, game.counted, placings)

    return [play(game) for game in info.games if game.results]


def placings_in(roster: Roster, info: TableInfo, game: GameInfo) -> list[Placing]:
    """Best first, with regulars' ids for people. In a game that is left out, two who were merged keep a row each."""
    members = [info.people[each.player].member for each in game.results]
    ids = [regular.id if (regular := roster.get(member)) else None for member in members]
    return [
        Placing(member if ids.count(regular) > 1 and not game.counted else regular, *astuple(result)[1:])
        for member, regular, result in zip(members, ids, game.results, strict=True)
        if member and regular
    ]


def by_night(latest_first: list[Play]) -> list[list[Play]]:
    nights: list[list[Play]] = []
    for play in latest_first:
        if not nights or nights[-1][-1].started - play.started > PAUSE:
            nights.append([])
        nights[-1].append(play)
    return nights
