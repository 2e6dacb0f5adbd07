"""A record as a table with one game."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..games.codec import dump
from ..games.interface import Player
from ..tables.consequences import with_ending
from ..tables.faces import free_face
from ..tables.info import GameInfo, Person, TableInfo
from ..tables.log import Entry, Log
from .record import Record


def imported(empty: TableInfo, record: Record) -> tuple[TableInfo, tuple[Entry, ...]]:
    """The `empty` table filled in, and an entry for each move. The game counts only if the table is a group's."""
    game, host, notes = record.game, next(iter(empty.devices)), record.notes
    log = Log(game, record.players, record.first, record.options)
    for step in record.steps():
        # Dated 0, so that the first round logged afterwards is not taken for a repeat of the last one here.
        log.append(Entry("moves", post="", device=host, at=0, steps=(step,), keep=step.number - 1))
    people = _people(record, game.seated(log.state))
    played = GameInfo(
        1,
        game.id,
        record.players,
        record.first,
        dump(record.options),
        notes.started or empty.created,
        notes=game.from_memory,  # Whoever holds the record has seen the log.
        seconds_before=notes.seconds if notes.seconds is not None or log.steps else 0,
        counted=empty.group is not None,
        imported=True,
        record_id=notes.id,
        dated=notes.started is not None,
    )
    info = replace(empty, plan=None, people=people, people_added=len(people), games=(played,), games_started=1)
    if game.winners(log.state) is not None:
        info = with_ending(info, log.results(log.steps), empty.created, ())
    return info, tuple(log.entries)


def _people(record: Record, seated: Sequence[Player]) -> dict[Player, Person]:
    """In seat order, and then those who left. Anyone who had no name is their animal again."""
    everyone, animals = dict.fromkeys((*seated, *record.names)), record.notes.animals
    people: dict[Player, Person] = {}
    for player in sorted(everyone, key=lambda player: record.names[player] not in animals):
        name = record.names[player]
        face = free_face(people, animals.get(name))
        people[player] = Person("" if name in animals else name, player in seated, face=face)
    return {player: people[player] for player in everyone}
