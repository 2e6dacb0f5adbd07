"""A table's info to and from its stored JSON."""

import re

import msgspec

from ..games import GAMES
from ..games.codec import dump, parse, parse_options
from ..games.interface import Problem
from ..tables.info import GameInfo, TableInfo

LATEST = 32e9  # About the year 3000, beyond which some systems cannot name a date.
_PERSON = re.compile("p[0-9]{1,9}")


def to_json(info: TableInfo) -> str:
    return msgspec.json.encode(dump(info)).decode()


def from_json(table_id: str, document: bytes) -> TableInfo | None:
    """None if it is damaged. One wrong byte can leave good JSON, so the parts must also agree."""
    try:
        info: TableInfo = parse(msgspec.json.decode(document), TableInfo)
        if info.id != table_id or not _is_whole(info):
            return None
        current = info.plan or info.games[-1]
        parse_options(GAMES[current.game], current.options)
    except (msgspec.MsgspecError, UnicodeError, Problem):
        return None
    return info


def _is_whole(info: TableInfo) -> bool:
    return (
        (info.plan.game in GAMES if info.plan else bool(info.games))
        and 0 <= info.created < LATEST
        and all(map(_PERSON.fullmatch, info.people))
        and all(device.person is None or device.person in info.people for device in info.devices.values())
        and all(_is_whole_game(info, game) for game in info.games)
    )


def _is_whole_game(info: TableInfo, game: GameInfo) -> bool:
    named = {*game.players, *(game.winners or ()), *(result.player for result in game.results)}
    return (
        game.game in GAMES
        and game.first in game.players
        and named <= info.people.keys()
        and 0 <= game.started < LATEST
        and 0 <= (game.ended or 0) < LATEST
    )
