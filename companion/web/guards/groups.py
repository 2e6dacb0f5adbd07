"""Who may do what in a group."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g
from flask.typing import ResponseReturnValue

from ...groups.roster import Access, Group, Regular, Roster, groups_for
from ..site import site
from .checks import Forbidden, Missing, View
from .visitor import visitor


def my_groups(group_id: str | None = None) -> dict[Group, Access]:
    """All that this device may see, or just this one if it may."""
    tables, device = site().tables, visitor().device
    with tables.store.connection() as db:
        return groups_for(db, device, group_id, is_owner=device in tables.owners)


def allowed(group_id: str, least: Access) -> Group:
    for group, access in my_groups(group_id).items():
        if access < least:
            raise Forbidden("group.keeper_only")
        g.group, g.keeps_group = group, access is Access.KEEPER
        return group
    raise Missing("group.missing")


def in_group(least: Access) -> Callable[[View], View]:
    """Turn a route's `group_id` into the group, for those with this access."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(group_id: str, **arguments: Any) -> ResponseReturnValue:
            return view(allowed(group_id, least), **arguments)

        return guarded

    return decorate


def known_regular(roster: Roster, regular_id: str) -> Regular:
    regular = roster.get(regular_id)
    if regular is None or regular.gone:
        raise Missing("group.no_such_person")
    return regular
