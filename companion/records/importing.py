"""A record as a table with one game."""

from msgspec.structs import replace

from ..games.codec import dump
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
    seated, people = game.seated(log.state), dict(empty.people)
    for player in dict.fromkeys((*seated, *record.names)):
        people[player] = Person(record.names[player], player in seated, face=free_face(people))
    played = GameInfo(
        1,
        game.id,
        record.players,
        record.first,
        dump(record.options),
        notes.started or empty.created,
        notes=game.from_memory,  # Whoever holds the record has seen the log.
        counted=empty.group is not None,
        imported=True,
        record_id=notes.id,
        dated=notes.started is not None,
    )
    if (winners := game.winners(log.state)) is not None:
        results, ended = log.results(log.steps), None if notes.seconds is None else played.started + notes.seconds
        played = replace(played, winners=winners if results else (), results=results, ended=ended)
    info = replace(empty, plan=None, people=people, people_added=len(people), games=(played,), games_started=1)
    return info, tuple(log.entries)
