"""Keeping a group in step with its tables, inside the transaction that changes them."""

from sqlite3 import Connection

from msgspec.structs import replace

from ..tables.info import GameInfo, TableInfo
from .duplicates import identity_of, refuse_twin
from .enrolling import enrolled
from .nights import utc_year
from .plays import times_of
from .roster import Roster, exists


def follow(db: Connection, before: TableInfo | None, info: TableInfo) -> TableInfo:
    """The store's follower. `before` is None for a table that is new to its group."""
    if info.group is None or not exists(db, info.group):
        return replace(info, group=None)
    roster = Roster(db, info.group)
    info = enrolled(roster, before, info)
    played = max((times_of(game)[0] for game in info.games), default=None)
    db.execute(
        "INSERT INTO group_tables VALUES (?, ?, ?) ON CONFLICT (table_id) DO UPDATE SET played = excluded.played",
        (info.id, info.group, played),
    )
    _write_sittings(db, roster, info)
    was = {game.number: game for game in before.games if game.results} if before else {}
    now = {game.number: game for game in info.games if game.results}
    for number in sorted(was.keys() | now.keys()):
        old, new = was.get(number), now.get(number)
        if not (old and new and _outcome(old) == _outcome(new)):
            db.execute("DELETE FROM plays WHERE table_id = ? AND number = ?", (info.id, number))
            if new:
                _write_play(db, roster, info, new, just_played=bool(before and not old and not new.imported))
    return info


def _outcome(game: GameInfo) -> object:
    return game.results, game.counted, game.started, game.ended


def _write_sittings(db: Connection, roster: Roster, info: TableInfo) -> None:
    db.execute("DELETE FROM sittings WHERE table_id = ?", (info.id,))
    for key, device in info.devices.items():
        regular = roster.get(info.people[device.person].member) if device.person else None
        if not regular.gone if regular else device.host:
            db.execute("INSERT INTO sittings VALUES (?, ?, ?, ?)", (info.id, key, regular and regular.id, device.since))


def _write_play(db: Connection, roster: Roster, info: TableInfo, game: GameInfo, *, just_played: bool) -> None:
    identity = identity_of(db, info, game)
    if game.counted and not just_played:
        refuse_twin(db, roster.group_id, game, identity)
    started, ended = times_of(game)
    play = db.execute(
        "INSERT INTO plays VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (info.id, game.number, info.group, game.game, started, ended, game.counted, *identity),
    ).lastrowid
    year = utc_year(started) if game.counted else None
    for result in game.results:
        if regular := roster.get(info.people[result.player].member):
            roster.keep(regular._replace(new_at=None))
            # Should two seats be one regular, the better result stands.
            db.execute(
                "INSERT OR IGNORE INTO placings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (play, regular.id, info.group, game.game, year, result.rank, result.won, result.score, result.gain),
            )
