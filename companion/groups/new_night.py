"""A group's next table: last time's people, in last time's seats, with last time's game and settings."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..games.interface import Player
from ..tables import seating
from ..tables.info import Plan, TableInfo
from .roster import Regular, Roster


def took_part(info: TableInfo) -> list[Player]:
    """In seat order: everyone who played a game there, latecomers and leavers too, or meant to."""
    played = {p for game in info.games for p in (*game.players, *(result.player for result in game.results))}
    return [
        player for player, person in info.people.items() if person.playing or person.crowded_out or player in played
    ]


def regulars_at(roster: Roster, info: TableInfo) -> list[Regular]:
    return roster.among(info.people[player].member for player in took_part(info))


def seated(empty: TableInfo, regulars: Sequence[Regular], me: Regular | None, last: TableInfo | None) -> TableInfo:
    """The host's device takes `me`'s seat, if they came. Storing the table links each name to its regular."""
    info, host = empty, next(iter(empty.devices))
    for regular in regulars:
        info = seating.add_person(info, regular.name)
        if regular == me:
            info = seating.sit(info, host, list(info.people)[-1], empty.created)
    info = replace(info, settings=last.settings) if last else info
    games = [game for game in last.games if game.game == info.game_id] if last else []
    return replace(info, plan=Plan(info.game_id, games[-1].options)) if games else info
