"""From a request to a table, and to the one way of changing it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g
from flask.typing import ResponseReturnValue

from ...games.interface import Player
from ...play.command import Role
from ...play.samples import SampleTable
from ...play.table import Table
from ...tables.info import SAMPLE_PREFIX, GameInfo
from ...tables.refusals import Forbidden, Missing
from ..site import site
from .checks import View
from .samples import check_sample
from .visitor import visitor

__all__ = ["Role", "at_table", "find_table", "me", "my_role", "open_game"]


def my_role(table: Table) -> Role:
    return table.role_of(visitor().device)


def me(table: Table) -> Player | None:
    return table.info.person_on(visitor().device)


def find_table(table_id: str) -> Table | None:
    """A real one, or the visitor's own sample."""
    if table_id.startswith(SAMPLE_PREFIX):
        return site().samples.table(table_id, visitor().device)
    return site().tables.table(table_id)


def at_table(least: Role = Role.WATCHER) -> Callable[[View], View]:
    """Turn a route's `table_id` into the table, locked for the length of the view, for those who may see its answer.

    Who may change the table is for each command to say.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(table_id: str, **arguments: Any) -> ResponseReturnValue:
            if (table := find_table(table_id)) is None:
                raise Missing("sample.gone" if table_id.startswith(SAMPLE_PREFIX) else "guard.no_table")
            with table.lock:
                table.require(visitor().device, least)
                g.table = table
                if isinstance(table, SampleTable):
                    check_sample(table)
                return view(table, **arguments)

        return guarded

    return decorate


def open_game(table: Table, number: int) -> GameInfo:
    """A game whose log may be shown. Everything that gives out more than the last action goes through here."""
    if (game := table.game(number)).secret:
        raise Forbidden("guard.secret")
    return game
