"""Knowing a game again when it comes back as a record, so that it is never counted twice."""

import json
import re
from hashlib import sha256
from sqlite3 import Connection, Error
from typing import NamedTuple

from msgspec import MsgspecError

from ..games.interface import Problem
from ..storage.stored_rows import rows_of, standing_moves
from ..tables.info import GameInfo, TableInfo
from ..tables.names import name_key

# Different people can well play the same few moves, so a shorter game is told by its names too.
_TELLING_MOVES = 10


class Identity(NamedTuple):
    imported: bool
    dated: bool
    record_id: str | None  # None if it came from a record without one.
    fingerprint: str


def identity_of(db: Connection, info: TableInfo, game: GameInfo) -> Identity:
    name = game.record_id if game.imported else game.id_at(info.id)
    return Identity(game.imported, game.dated, name, _fingerprint(db, info, game))


def _fingerprint(db: Connection, info: TableInfo, game: GameInfo) -> str:
    """Of the moves that stand, whatever ids the table gave its people."""
    try:
        moves = standing_moves(rows_of(db, info.id, game.number))
    except (MsgspecError, Error, IndexError):
        return game.id_at(info.id)
    order: dict[str, int] = {}
    text = json.dumps([game.game, game.players, game.first, moves])
    text = re.sub(r'"p\d+"', lambda person: f"#{order.setdefault(person[0], len(order))}", text)
    names = [name_key(info.people[player].name) for player in game.players] if len(moves) < _TELLING_MOVES else []
    return sha256(json.dumps([text, names]).encode()).hexdigest()[:20]


def refuse_twin(db: Connection, group_id: str, game: GameInfo, identity: Identity) -> None:
    """Ids decide where both games have one. Otherwise the moves do, unless the dates differ."""
    twin = db.execute(
        """SELECT 1 FROM plays WHERE group_id = :group AND counted AND (imported OR :imported) AND coalesce(
            record_id = :record_id,
            fingerprint = :fingerprint AND (NOT dated OR NOT :dated OR abs(started - :started) < 60))""",
        identity._asdict() | {"group": group_id, "started": game.started},
    ).fetchone()
    if twin:
        raise Problem("league.counted_already")
