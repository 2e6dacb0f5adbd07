"""A record's extra keys: which game it was, when, how it ended, and who had no name. No replay depends on them."""

import re
import time
import unicodedata
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec.structs import asdict

from ..games.interface import Player
from ..tables.faces import ANIMALS, faces_of
from ..tables.info import GameInfo, Person, TableInfo
from ..tables.log import Log
from ..tables.results import seconds_played

_DAY = 24 * 3600
_FIRST_YEAR = 1972
_LONGEST_GAME = _DAY  # A longer duration has its breaks in it, and so says nothing of the time played.
_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)日?(?:[T\s]*(\d\d?)(:.+))?")


class Notes(NamedTuple):
    """Each is None or empty if the record leaves it out, or holds something else under its key."""

    id: str | None
    started: float | None
    seconds: int | None
    animals: dict[str, int]  # The face of each person who had no name, by what the record calls them.


def notes_on(info: TableInfo, game: GameInfo, log: Log) -> dict[str, object]:
    notes: dict[str, object] = {"id": game.id_at(info.id)}
    if game.date:
        notes["date"] = datetime.fromtimestamp(int(game.date), UTC).isoformat().replace("+00:00", "Z")
    # An unfinished game has its time so far, to which the table that takes it up adds its own.
    if (seconds := seconds_played(info, game, (entry.at for entry in log.entries))) is not None:
        notes["duration"] = seconds
    if game.results:
        notes["result"] = [asdict(result) for result in game.results]
    return notes


def animals_among(players: Collection[Player], people: Mapping[Player, Person]) -> dict[str, object]:
    animals = {p: ANIMALS[face] for p, face in faces_of(people).items() if p in players and not people[p].name}
    return {"animals": animals} if animals else {}


def notes_in(raw: Mapping[str, Any]) -> Notes:
    """`result` is not read, since the moves decide it."""
    name, seconds = raw.get("id"), raw.get("duration", "")
    animals = raw["animals"] if isinstance(raw.get("animals"), dict) else {}
    return Notes(
        name if isinstance(name, str) and re.fullmatch("[0-9a-f]{20}", name) else None,
        _moment(raw.get("date")),
        round(seconds) if type(seconds) in (int, float) and 0 <= seconds <= _LONGEST_GAME else None,
        {who: ANIMALS.index(animal) for who, animal in animals.items() if animal in ANIMALS},
    )


def _moment(date: object) -> float | None:
    """Only with the year first, since 01/02 could be either month. A day alone means its noon."""
    if not isinstance(date, str) or len(date) > 50:
        return None
    if not (parts := _YEAR_FIRST.fullmatch(unicodedata.normalize("NFKC", date).strip().upper())):
        return None
    year, month, day, hour, rest = parts.groups()
    try:
        spelt = f"{year}-{month:0>2}-{day:0>2}T{hour or 12:0>2}{(rest or '').replace(' ', '')}"
        moment = datetime.fromisoformat(spelt).timestamp()
    except (ValueError, OverflowError, OSError):
        return None
    return moment if int(year) >= _FIRST_YEAR and moment <= time.time() + _DAY else None
