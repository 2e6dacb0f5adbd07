"""For the pocket edition, which stores the database by copying its one file after each change."""

from .database import DatabaseFile


def keep_in_one_file(database: DatabaseFile) -> None:
    database.set_journal_mode("MEMORY")


def count_writes(database: DatabaseFile) -> int:
    with database.connection() as connection:
        return connection.total_changes
