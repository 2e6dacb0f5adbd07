"""Making a table from a record."""

import time

from msgspec.structs import replace

from ..games.codec import dump
from .all_tables import AllTables
from .info import GameInfo, Person, TableInfo
from .log import Entry
from .records import Record
from .stored_log import to_row


def import_record(tables: AllTables, host: str, record: Record) -> TableInfo:
    """Store a new table with each move as an entry of its own, or raise and store nothing.

    The replay holds no lock, so other tables play on meanwhile.
    """
    game, state, now, rows = record.game, record.start, time.time(), []
    for step in record.steps():
        # Dated 0, so that the first round logged afterwards is not taken for a repeat of the last one here.
        entry = Entry("moves", post="", device=host, at=0, steps=(step,), keep=step.number - 1)
        rows.append(to_row(game, step.number, entry))
        state = step.state
    seated = game.seated(state)
    people = {player: Person(record.names[player], player in seated) for player in (*seated, *record.names)}
    # Whoever holds the record has seen the log, so a memory game comes in with its notes on.
    played = GameInfo(
        1, game.id, record.players, record.first, dump(record.options), now, game.winners(state), notes=game.from_memory
    )
    empty = tables.new_table(host, game.id)
    info = replace(empty, plan=None, people=people, people_added=len(people), games=(played,), games_started=1)
    tables.store.append(info, rows, with_info=True)
    return info
