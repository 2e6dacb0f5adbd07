"""Knowing a game again when it comes back as a record, so that it is never counted twice."""

import json
import re
from hashlib import sha256
from typing import Any, NamedTuple

from ..tables.info import GameInfo, TableInfo
from ..tables.names import name_key

# Different people can well play the same few moves, so a shorter game is told by its names too.
_DISTINCTIVE_MOVES = 10


class Identity(NamedTuple):
    imported: bool
    dated: bool
    record_id: str | None  # None if it came from a record without one.
    fingerprint: str


def identity_of(info: TableInfo, game: GameInfo, moves: list[Any] | None) -> Identity:
    """`moves` are those that stand, as plain JSON values, or None if the log is damaged."""
    name = game.record_id if game.imported else game.id_at(info.id)
    fingerprint = game.id_at(info.id) if moves is None else _fingerprint(info, game, moves)
    return Identity(game.imported, game.dated, name, fingerprint)


def _fingerprint(info: TableInfo, game: GameInfo, moves: list[Any]) -> str:
    """The same whatever ids the table gave its people."""
    # The first release marked a recount by its note alone.
    moves = [{key: value for key, value in move.items() if key != "recount" or not move.get("note")} for move in moves]
    order: dict[str, int] = {}
    text = json.dumps([game.game, game.players, game.first, moves])
    text = re.sub(r'"p\d+"', lambda person: f"#{order.setdefault(person[0], len(order))}", text)
    names = [name_key(info.people[player].name) for player in game.players] if len(moves) < _DISTINCTIVE_MOVES else []
    return sha256(json.dumps([text, names]).encode()).hexdigest()[:20]
