"""The mark on recounts that were stored with only a note to tell them by."""

import sqlite3
from contextlib import suppress

from msgspec import MsgspecError, json

# In the language of whoever made the recount.
_NOTES = ("Recount", "数え直し")


def mark_recounts(connection: sqlite3.Connection) -> None:
    sql = """SELECT rowid, CAST(moves AS BLOB), CAST(outcomes AS BLOB) FROM entries
        WHERE instr(moves, ?) OR instr(moves, ?)"""
    for rowid, stored_moves, stored_outcomes in connection.execute(sql, _NOTES).fetchall():
        # A damaged entry is left as it is.
        with suppress(MsgspecError, ValueError, LookupError, TypeError, AttributeError):
            moves, outcomes = json.decode(stored_moves), json.decode(stored_outcomes)
            events = [event for outcome in outcomes for event in outcome["events"]]
            for noted in (*moves, *events):
                if noted.get("note") in _NOTES:
                    noted["recount"] = True
            connection.execute(
                "UPDATE entries SET moves = ?, outcomes = ? WHERE rowid = ?",
                (json.encode(moves).decode(), json.encode(outcomes).decode(), rowid),
            )
