"""A finished game as a link that the BG Stats app takes in. Nothing is sent until someone follows it."""

import hashlib
import json
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from ...games.interface import Result
from ...groups.roster import Roster
from ...tables.info import GameInfo, TableInfo
from ...tables.results import minutes

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def play_link(table: TableInfo, roster: Roster, game: GameInfo, name: str, bgg_id: int | None) -> str:
    def player(result: Result) -> dict[str, Any]:
        person = table.people[result.player]
        # A regular is the same player on every night, and a guest for as long as the table lasts.
        member = regular.id if (regular := roster.get(person.member)) else person.member
        known_as = f"{table.group}/{member}" if member else f"{table.id}/{result.player}"
        return _given(
            name=person.name,
            sourcePlayerId=hashlib.sha256(known_as.encode()).hexdigest()[:16],
            startPlayer=result.player == game.first,
            winner=result.won,
            rank=result.rank,
            score=result.score,
        )

    no_points = all(result.score is None for result in game.results)
    play = _given(
        sourceName="Kumakuku",
        sourcePlayId=game.id_at(table.id),
        playDate=f"{datetime.fromtimestamp(game.date, UTC):%Y-%m-%d %H:%M:%S}" if game.date else None,
        durationMin=minutes(game.seconds),
        game=_given(name=name, sourceGameId=game.game, bggId=bgg_id, highestWins=True, noPoints=no_points),
        # BG Stats would keep Fox as a player of its own.
        players=[player(result) for result in game.results if result.player in table.names],
    )
    return ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
