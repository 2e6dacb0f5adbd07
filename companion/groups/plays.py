"""A group's finished games, one by one."""

from typing import NamedTuple

from ..tables.info import GameInfo, TableInfo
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
    ended: float | None
    counted: bool
    placings: list[Placing]  # Best first.


def times_of(game: GameInfo) -> tuple[float, float | None]:
    """When it began and ended, as the league has it."""
    shift = 0 if game.dated else UNDATED - game.started
    return game.started + shift, None if game.ended is None else game.ended + shift


def plays_at(info: TableInfo) -> list[Play]:
    """One table's, the earliest first, with its own ids for people. It need not be in a group."""

    def play(game: GameInfo) -> Play:
        placings = [Placing(each.player, each.rank, each.won, each.score, each.gain) for each in game.results]
        return Play(info.id, game.number, game.game, *times_of(game), game.counted, placings)

    return [play(game) for game in info.games if game.results]


def placings_in(roster: Roster, info: TableInfo, game: GameInfo) -> list[Placing]:
    """Best first, with regulars' ids for people."""
    return [
        Placing(regular.id, each.rank, each.won, each.score, each.gain)
        for each in game.results
        if (regular := roster.get(info.people[each.player].member))
    ]


def by_night(latest_first: list[Play]) -> list[list[Play]]:
    nights: list[list[Play]] = []
    for play in latest_first:
        if not nights or nights[-1][-1].started - play.started > PAUSE:
            nights.append([])
        nights[-1].append(play)
    return nights
