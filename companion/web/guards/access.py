"""Who may do what at a table."""

from collections.abc import Callable
from enum import IntEnum
from functools import wraps
from typing import Any

from flask import g
from flask.typing import ResponseReturnValue

from ...games.interface import Player
from ...play.all_tables import AllTables
from ...play.table import Table
from ...tables.info import GameInfo, TableInfo
from ..site import site
from .checks import Forbidden, Missing, View
from .visitor import visitor


class Role(IntEnum):
    STRANGER = 0
    WATCHER = 1
    PLAYER = 2
    HOST = 3


def is_host(tables: AllTables, info: TableInfo, device: str) -> bool:
    return device in tables.owners or (device in info.devices and info.devices[device].host)


def role_of(tables: AllTables, table: Table, device: str) -> Role:
    member = table.info.devices.get(device)
    if table.deleted:
        return Role.STRANGER
    if is_host(tables, table.info, device):
        return Role.HOST
    if member is None:
        return Role.STRANGER
    return Role.PLAYER if member.person else Role.WATCHER


def my_role(table: Table) -> Role:
    return role_of(site().tables, table, visitor().device)


def me(table: Table) -> Player | None:
    member = table.info.devices.get(visitor().device)
    return member.person if member else None


def at_table(least: Role) -> Callable[[View], View]:
    """Turn a route's `table_id` into the table, locked for the length of the view, for those with this role."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(table_id: str, **arguments: Any) -> ResponseReturnValue:
            table = site().tables.table(table_id)
            if table is None:
                raise Missing("guard.no_table")
            with table.lock:
                role = my_role(table)
                if role is Role.STRANGER:
                    raise Missing("guard.no_table")
                if role < least:
                    raise Forbidden("guard.host_only" if least is Role.HOST else "guard.sit_first")
                g.table = table
                return view(table, **arguments)

        return guarded

    return decorate


def open_game(table: Table, number: int) -> GameInfo:
    """A game whose log may be shown. Everything that gives out more than the last action goes through here."""
    game = table.info.game(number)
    if game is None:
        raise Missing("guard.no_game")
    if game.secret:
        raise Forbidden("guard.secret")
    return game
