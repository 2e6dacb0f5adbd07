"""The schema, as the steps that built it. A released step is never changed."""

from sqlite_utils import Database, Migrations

migrations = Migrations("kumakuku")


@migrations()
def create_tables(db: Database) -> None:
    db.execute("CREATE TABLE tables (id TEXT PRIMARY KEY, code TEXT NOT NULL UNIQUE, info TEXT NOT NULL)")
    db.execute("CREATE TABLE owners (device TEXT PRIMARY KEY)")
    db.execute(
        """CREATE TABLE members (
            table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, device TEXT NOT NULL,
            PRIMARY KEY (table_id, device))"""
    )
    db.execute("CREATE INDEX members_by_device ON members (device)")
    db.execute(
        """CREATE TABLE entries (
            table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, game INTEGER NOT NULL,
            version INTEGER NOT NULL, kind TEXT NOT NULL, post TEXT NOT NULL, device TEXT NOT NULL,
            at REAL NOT NULL, keep INTEGER NOT NULL, times INTEGER NOT NULL, moves TEXT NOT NULL,
            outcomes TEXT NOT NULL, revision INTEGER NOT NULL,
            PRIMARY KEY (table_id, game, version))"""
    )
