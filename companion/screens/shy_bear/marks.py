"""Keeping a notebook's marks on one device, so that they follow undo and redo.

A mark is stored against the log entry that its cards were seen in. While that entry is undone the mark
matches no sighting and is ignored, and a redo brings both back. A new move in its place is a new entry.
"""

from collections.abc import Iterable
from typing import cast

from ...games.interface import Player
from ...games.shy_bear.cards import Card
from ...games.shy_bear.hindsight import Hindsight
from ...games.shy_bear.moves import ShyBearMove
from ...games.shy_bear.notebook import Mark, Timeline
from ...games.shy_bear.sightings import Sighting
from ...play.table import Table
from ...tables.info import GameInfo, TableInfo
from ...tables.log import Log
from ...tables.seating import keep_private

_KEY = "shy_bear"


class StoredMarks:
    """Those of `player`, for `game` or else the table's latest, on `device`."""

    def __init__(self, table: Table, device: str, player: Player, game: GameInfo | None = None) -> None:
        self._table, self._device = table, device
        game = game or table.info.games[-1]
        log = table.log_of(game)
        self.timeline = _timeline(log, player)

        # A number may be used again after a game is taken back, but never with the same start.
        self._owner = [game.number, game.started, str(player)]
        private = table.info.devices[device].private.get(_KEY, {})
        self._stored: list[tuple[str, Card]] = private["marks"] if private.get("owner") == self._owner else []

        # Not `Change.version`: imported entries share a post, and stored marks are named by the last of them.
        entry_numbers = {entry.post: number for number, entry in enumerate(log.entries, 1)}
        made_by = {step.number: entry_numbers[each.entry.post] for each in log.done for step in each.entry.steps}
        self._redoable = tuple(f"{entry_numbers[each.entry.post]}-" for each in log.undone)
        self.ids = {each: _id_of(each, made_by.get(each.move, 0)) for each in self.timeline.sightings}
        self.sightings = {name: sighting for sighting, name in self.ids.items()}

    def read(self) -> list[Mark]:
        return [Mark(self.sightings[name], card) for name, card in self._stored if name in self.sightings]

    def table_with(self, marks: Iterable[Mark]) -> TableInfo:
        waiting = [(name, card) for name, card in self._stored if name.startswith(self._redoable)]
        stored = [*((self.ids[mark.sighting], mark.card) for mark in marks), *waiting]
        return keep_private(self._table.info, self._device, _KEY, {"owner": self._owner, "marks": stored})


def hindsight_of(table: Table, game: GameInfo, player: Player) -> Hindsight:
    """With their notebook for that game, on any device that still has it."""
    keepers = (device for device, member in table.info.devices.items() if _KEY in member.private)
    marks = (mark for device in keepers for mark in StoredMarks(table, device, player, game).read())
    return Hindsight(_timeline(table.log_of(game), player), dict.fromkeys(marks))


def _timeline(log: Log, player: Player) -> Timeline:
    return Timeline(player, log.start, ((cast(ShyBearMove, step.move), step.state) for step in log.steps))


def _id_of(sighting: Sighting, entry: int) -> str:
    spot = sighting.spot
    return f"{entry}-{sighting.move}-{sighting.kind}-{spot.kind}-{spot.of or spot.table or 0}"
