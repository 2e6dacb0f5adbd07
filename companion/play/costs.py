"""How much of a server a change takes up. The edition says whether its sender may have that much."""

from collections.abc import Sequence
from typing import NamedTuple

from ..storage.packed_rows import Pack
from ..storage.stored_log import Row
from ..tables.info import TableInfo

ROW_BYTES = 400  # About what an entry or a game takes, besides its JSON.


class Cost(NamedTuple):
    tables: int = 0
    groups: int = 0
    people: int = 0  # Listed in a group, or named at its tables.
    imported: int = 0  # Bytes.
    logged: int = 0  # Bytes.


def cost_of(before: TableInfo | None, after: TableInfo, rows: Sequence[Row | Pack], *, makes_group: bool) -> Cost:
    """`before` is None for a new table."""
    started = max(after.games_started - (before.games_started if before else 0), 0)
    stored = started * ROW_BYTES + sum(map(_bytes_of, rows))
    known = before.names.items() if before and before.group == after.group else ()
    return Cost(
        tables=int(before is None),
        groups=int(makes_group),
        people=len(after.names.items() - known) if after.group else 0,
        imported=0 if before else stored,
        logged=stored if before else 0,
    )


def _bytes_of(row: Row | Pack) -> int:
    return ROW_BYTES + len(row.rows if isinstance(row, Pack) else (row.moves + row.outcomes).encode())
