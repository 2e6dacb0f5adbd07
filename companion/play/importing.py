"""Making a table from a record."""

from msgspec.structs import replace

from ..games.codec import dump
from ..records.record import Record
from ..storage.store import Store
from ..storage.stored_log import to_row
from ..tables.faces import free_face
from ..tables.info import GameInfo, Person, TableInfo
from ..tables.log import Entry, Log


def import_record(store: Store, empty: TableInfo, record: Record) -> TableInfo:
    """Store the `empty` table with each move as an entry of its own, or raise and store nothing.

    The game counts only if the table is a group's. The replay holds no lock, so other tables play on meanwhile.
    """
    game, host, notes, rows = record.game, next(iter(empty.devices)), record.notes, []
    log = Log(game, record.players, record.first, record.options)
    for step in record.steps():
        # Dated 0, so that the first round logged afterwards is not taken for a repeat of the last one here.
        entry = Entry("moves", post="", device=host, at=0, steps=(step,), keep=step.number - 1)
        rows.append(to_row(game, step.number, entry))
        log.steps.append(step)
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
    return store.append(info, rows, with_info=True)
