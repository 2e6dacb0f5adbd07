"""What has been used: who has played here, and which tables and groups nobody has."""

from .database import DatabaseFile

# An imported entry is dated 0, so a table's first and last show whether it was played here, and the rest go unread.
_ENDS = "nullif((SELECT at FROM entries WHERE table_id = members.table_id ORDER BY game {0}, version {0} LIMIT 1), 0)"
_NO_LOG = "NOT EXISTS (SELECT 1 FROM entries WHERE table_id = tables.id)"
# A group with no table left, nobody who has played or whom its keeper has listed, and no settings for a card.
_UNUSED = """NOT EXISTS (SELECT 1 FROM group_tables WHERE group_id = groups.id)
    AND NOT EXISTS (SELECT 1 FROM regulars WHERE group_id = groups.id AND new_at IS NULL)
    AND id NOT IN (SELECT group_id FROM house_rules WHERE group_id IS NOT NULL)"""


def first_played(database: DatabaseFile, device: str) -> float | None:
    """The earliest that anything was logged at a table that the device is at."""
    sql = f"SELECT min(coalesce({_ENDS.format('ASC')}, {_ENDS.format('DESC')})) FROM members WHERE device = ?"
    found: float | None = database.value(sql, device)
    return found


def unplayed_tables(database: DatabaseFile, before: float) -> list[str]:
    return database.column(f"SELECT id FROM tables WHERE played < ? AND {_NO_LOG}", before)


def is_unplayed(database: DatabaseFile, table_id: str) -> bool:
    return bool(database.value(f"SELECT 1 FROM tables WHERE id = ? AND {_NO_LOG}", table_id))


def unused_groups(database: DatabaseFile, before: float) -> list[str]:
    return database.column(f"SELECT id FROM groups WHERE created < ? AND {_UNUSED}", before)


def delete_group_if_unused(database: DatabaseFile, group_id: str) -> None:
    with database.transaction() as db:
        db.execute(f"DELETE FROM groups WHERE id = ? AND {_UNUSED}", (group_id,))


def upgraded_at(database: DatabaseFile) -> float:
    """When it came from a release that never cleared anything away, or else 0."""
    return float(database.value("SELECT at FROM upgraded") or 0)
