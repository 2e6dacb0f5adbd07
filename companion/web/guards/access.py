"""From a request to a table, and to the one way of changing it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g
from flask.typing import ResponseReturnValue

from ...games.interface import Player
from ...play.command import Role
from ...play.table import Table
from ...tables.info import GameInfo
from ...tables.refusals import Forbidden, Missing
from ..site import site
from .checks import View
from .visitor import visitor

__all__ = ["Role", "at_table", "me", "my_role", "open_game"]


def my_role(table: Table) -> Role:
    return table.role_of(visitor().device)


def me(table: Table) -> Player | None:
    return table.info.person_on(visitor().device)


def at_table(least: Role = Role.WATCHER) -> Callable[[View], View]:
    """Turn a route's `table_id` into the table, locked for the length of the view, for those who may see its answer.

    Who may change the table is for each command to say.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(table_id: str, **arguments: Any) -> ResponseReturnValue:
            table = site().tables.table(table_id)
            if table is None:
                raise Missing("guard.no_table")
            with table.lock:
                table.require(visitor().device, least)
                g.table = table
                return view(table, **arguments)

        return guarded

    return decorate


def open_game(table: Table, number: int) -> GameInfo:
    """A game whose log may be shown. Everything that gives out more than the last action goes through here."""
    if (game := table.game(number)).secret:
        raise Forbidden("guard.secret")
    return game
