"""The schema, as the steps that built it. A released step is never changed."""

from typing import Any

from msgspec import json
from sqlite_utils import Database, Migrations

from ..tables.names import name_key
from .old_leagues import retell_results
from .old_recounts import mark_recounts
from .old_results import fill_in_results
from .stored_info import from_json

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


@migrations()
def add_results(db: Database) -> None:
    fill_in_results(db.conn)


@migrations()
def create_groups(db: Database) -> None:
    db.execute(
        "CREATE TABLE groups (id TEXT PRIMARY KEY, name TEXT NOT NULL, created REAL NOT NULL, keeper TEXT NOT NULL)"
    )
    # A regular who was merged or removed keeps their row, since tables go on naming it.
    db.execute(
        """CREATE TABLE regulars (
            id TEXT PRIMARY KEY, group_id TEXT NOT NULL REFERENCES groups ON DELETE CASCADE,
            name TEXT NOT NULL, face INTEGER NOT NULL, new_at TEXT, merged_into TEXT, gone INTEGER NOT NULL)"""
    )
    db.execute("CREATE INDEX regulars_by_group ON regulars (group_id)")
    db.execute(
        """CREATE TABLE group_tables (
            table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
            group_id TEXT NOT NULL REFERENCES groups ON DELETE CASCADE, played REAL)"""
    )
    db.execute("CREATE INDEX group_tables_by_time ON group_tables (group_id, played)")
    db.execute(
        """CREATE TABLE sittings (
            table_id TEXT NOT NULL REFERENCES group_tables ON DELETE CASCADE, device TEXT NOT NULL,
            regular TEXT, since REAL NOT NULL, PRIMARY KEY (table_id, device))"""
    )
    db.execute("CREATE INDEX sittings_by_device ON sittings (device)")
    db.execute(
        """CREATE TABLE plays (
            id INTEGER PRIMARY KEY, table_id TEXT NOT NULL REFERENCES group_tables ON DELETE CASCADE,
            number INTEGER NOT NULL, group_id TEXT NOT NULL, game TEXT NOT NULL, started REAL NOT NULL, ended REAL,
            counted INTEGER NOT NULL, imported INTEGER NOT NULL, dated INTEGER NOT NULL, record_id TEXT,
            fingerprint TEXT NOT NULL, UNIQUE (table_id, number))"""
    )
    db.execute("CREATE INDEX plays_by_time ON plays (group_id, started, counted, game)")
    # `year` is in UTC, and null for a game that is left out. A placing is replaced, never updated.
    db.execute(
        """CREATE TABLE placings (
            play INTEGER NOT NULL REFERENCES plays ON DELETE CASCADE, regular TEXT NOT NULL,
            group_id TEXT NOT NULL, game TEXT NOT NULL, year INTEGER,
            rank INTEGER, won INTEGER NOT NULL, score INTEGER, gain INTEGER,
            PRIMARY KEY (play, regular)) WITHOUT ROWID"""
    )
    db.execute("CREATE INDEX placings_by_regular ON placings (regular)")
    db.execute(
        """CREATE TABLE totals (
            group_id TEXT NOT NULL, game TEXT NOT NULL, regular TEXT NOT NULL, year INTEGER NOT NULL,
            plays INTEGER NOT NULL, wins INTEGER NOT NULL, ranked INTEGER NOT NULL, ranks INTEGER NOT NULL,
            scored INTEGER NOT NULL, gain INTEGER NOT NULL,
            PRIMARY KEY (group_id, game, regular, year)) WITHOUT ROWID"""
    )
    for event, row, sign in (("insert", "new", 1), ("delete", "old", -1)):
        db.execute(
            f"""CREATE TRIGGER totals_after_{event} AFTER {event} ON placings WHEN {row}.year IS NOT NULL BEGIN
                INSERT INTO totals VALUES (
                    {row}.group_id, {row}.game, {row}.regular, {row}.year, {sign}, {sign} * {row}.won,
                    {sign} * ({row}.rank IS NOT NULL), {sign} * coalesce({row}.rank, 0),
                    {sign} * ({row}.gain IS NOT NULL), {sign} * coalesce({row}.gain, 0))
                ON CONFLICT (group_id, game, regular, year) DO UPDATE SET
                    plays = plays + excluded.plays, wins = wins + excluded.wins, ranked = ranked + excluded.ranked,
                    ranks = ranks + excluded.ranks, scored = scored + excluded.scored, gain = gain + excluded.gain;
                DELETE FROM totals WHERE plays = 0 AND (group_id, game, regular, year)
                    = ({row}.group_id, {row}.game, {row}.regular, {row}.year);
            END"""
        )


@migrations()
def index_tables_by_time(db: Database) -> None:
    db.execute("ALTER TABLE tables ADD COLUMN played REAL")
    db.execute(
        """UPDATE tables SET played = coalesce(
            json_extract(info, '$.games[#-1].started'), json_extract(info, '$.created')) WHERE json_valid(info)"""
    )
    db.execute("CREATE INDEX tables_by_time ON tables (played, id)")


@migrations()
def mark_old_recounts(db: Database) -> None:
    mark_recounts(db.conn)


@migrations()
def remember_posts(db: Database) -> None:
    db.execute("CREATE TABLE posts (id TEXT PRIMARY KEY, table_id TEXT NOT NULL, at REAL NOT NULL) WITHOUT ROWID")


@migrations()
def gather_settings_and_aids(db: Database) -> None:
    """What only one game has use for no longer has a field of its own in every table."""
    for info in _documents(db):
        info["settings"] = {"turn_by_turn": info.pop("turn_by_turn", False), "real_chips": True}
        for game in info["games"]:
            game["aids"] = {holder: "notebook"} if (holder := game.pop("notebook", None)) else {}
            # It opened on any device in that seat. It stays with the first that has written in it.
            if theirs := [device for device in info["devices"].values() if holder and device.get("person") == holder]:
                max(theirs, key=lambda device: bool(device.get("private")))["aided"] = True
        _rewrite(db, info)


@migrations()
def remember_old_codes(db: Database) -> None:
    db.execute("CREATE TABLE old_codes (code TEXT PRIMARY KEY, table_id TEXT REFERENCES tables ON DELETE CASCADE)")
    db.execute("CREATE INDEX old_codes_by_table ON old_codes (table_id)")


@migrations()
def allow_several_keepers(db: Database) -> None:
    # A row without a device is a link that nobody has accepted.
    db.execute(
        """CREATE TABLE keepers (
            group_id TEXT NOT NULL REFERENCES groups ON DELETE CASCADE, device TEXT, link TEXT UNIQUE,
            since REAL NOT NULL)"""
    )
    db.execute("CREATE INDEX keepers_by_group ON keepers (group_id, device)")
    db.execute("INSERT INTO keepers SELECT id, keeper, NULL, created FROM groups")
    db.execute("ALTER TABLE groups RENAME COLUMN keeper TO made_by")


@migrations()
def shut_out_removed_regulars(db: Database) -> None:
    """Removing a regular used to leave their phones at the group's tables."""
    for group_id, keeper in db.execute("SELECT id, made_by FROM groups").fetchall():
        sql = "SELECT id FROM regulars WHERE group_id = ? AND gone AND merged_into IS NULL"
        removed = {row[0] for row in db.execute(sql, (group_id,))}
        if not removed:
            continue
        held = _documents(db, "id IN (SELECT table_id FROM group_tables WHERE group_id = ?)", group_id)
        phones = {
            key
            for info in held
            for key, device in info["devices"].items()
            if device.get("person") and info["people"][device["person"]].get("member") in removed and key != keeper
        }
        for info in held:
            for phone in phones & info["devices"].keys():
                for name in ("members", "sittings"):
                    db.table(name).delete_where("table_id = ? AND device = ?", (info["id"], phone))
                if info["devices"].pop(phone).get("host"):
                    info["devices"].setdefault(keeper, {"since": info["created"]})["host"] = True
                    db.table("members").insert({"table_id": info["id"], "device": keeper}, ignore=True)
                _rewrite(db, info)


@migrations()
def tell_results_alike(db: Database) -> None:
    db.execute("ALTER TABLE plays RENAME COLUMN ended TO seconds")
    db.execute("UPDATE plays SET seconds = NULL")
    retell_results(db.conn)


@migrations()
def create_box_cards(db: Database) -> None:
    db.execute("CREATE TABLE house_keys (key TEXT PRIMARY KEY)")
    db.execute(
        """CREATE TABLE house_rules (
            house TEXT NOT NULL, game TEXT NOT NULL, rules TEXT NOT NULL,
            group_id TEXT REFERENCES groups ON DELETE CASCADE, PRIMARY KEY (house, game))"""
    )


@migrations()
def pack_long_imports(db: Database) -> None:
    db.execute(
        """CREATE TABLE packed_entries (
            table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, game INTEGER NOT NULL,
            version INTEGER NOT NULL, rows BLOB NOT NULL, PRIMARY KEY (table_id, game, version))"""
    )


@migrations()
def index_what_pages_show(db: Database) -> None:
    db.execute("ALTER TABLE members ADD COLUMN played REAL")
    db.execute("UPDATE members SET played = (SELECT played FROM tables WHERE id = table_id)")
    db.execute("ALTER TABLE sittings ADD COLUMN group_id TEXT")
    db.execute("UPDATE sittings SET group_id = (SELECT group_id FROM group_tables WHERE table_id = sittings.table_id)")
    db.execute("ALTER TABLE regulars ADD COLUMN name_key TEXT")
    for row, name in db.execute("SELECT rowid, CAST(name AS BLOB) FROM regulars").fetchall():
        db.execute("UPDATE regulars SET name_key = ? WHERE rowid = ?", (name_key(name.decode(errors="replace")), row))
    for index in ("members_by_device", "sittings_by_device", "regulars_by_group"):
        db.execute(f"DROP INDEX {index}")
    for index in (
        "members_by_device ON members (device, played, table_id)",
        "sittings_by_device ON sittings (device, group_id, since)",
        "sittings_by_regular ON sittings (regular)",
        "regulars_by_group ON regulars (group_id, gone)",
        "regulars_by_name ON regulars (group_id, name_key)",
        "regulars_by_face ON regulars (group_id, gone, face)",
        "group_tables_in_order ON group_tables (group_id)",
        "plays_by_record ON plays (group_id, record_id)",
        "plays_by_moves ON plays (group_id, fingerprint)",
        "posts_by_time ON posts (at)",
    ):
        db.execute(f"CREATE INDEX {index}")


@migrations()
def keep_counts_of_groups(db: Database) -> None:
    """`revision` rises with anything that could change the standings."""
    for column in ("people", "games", "revision"):
        db.execute(f"ALTER TABLE groups ADD COLUMN {column} INTEGER NOT NULL DEFAULT 0")
    db.execute(
        """UPDATE groups SET people = (SELECT count(*) FROM regulars WHERE group_id = groups.id AND NOT gone),
            games = (SELECT count(*) FROM plays WHERE group_id = groups.id)"""
    )
    revised = "revision = revision + 1"
    for table, event, row, change in (
        ("plays", "insert", "new", f"games = games + 1, {revised}"),
        ("plays", "delete", "old", f"games = games - 1, {revised}"),
        ("regulars", "insert", "new", "people = people + 1 - new.gone"),
        ("regulars", "delete", "old", f"people = people - 1 + old.gone, {revised}"),
        ("regulars", "update", "new", f"people = people + old.gone - new.gone, {revised}"),
    ):
        db.execute(
            f"""CREATE TRIGGER {table}_after_{event} AFTER {event} ON {table} BEGIN
                UPDATE groups SET {change} WHERE id = {row}.group_id; END"""
        )


@migrations()
def note_the_upgrade(db: Database) -> None:
    """Unused tables and groups have their week from now."""
    db.execute("CREATE TABLE upgraded (at REAL NOT NULL)")
    db.execute("INSERT INTO upgraded SELECT strftime('%s') FROM (SELECT 1 FROM tables UNION SELECT 1 FROM groups)")


def _documents(db: Database, where: str = "1", *values: object) -> list[Any]:
    """Tables' info as plain JSON values. A damaged one is left as it is."""
    rows = db.execute(f"SELECT id, CAST(info AS BLOB) FROM tables WHERE {where}", values).fetchall()
    return [json.decode(document) for table_id, document in rows if from_json(table_id, document)]


def _rewrite(db: Database, info: Any) -> None:
    db.execute("UPDATE tables SET info = ? WHERE id = ?", (json.encode(info).decode(), info["id"]))
