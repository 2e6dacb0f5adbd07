"""From a request to a group."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g
from flask.typing import ResponseReturnValue

from ...groups.roster import Access, Group
from ...play.groups import group_for, groups_for
from ..site import site
from .checks import View
from .visitor import visitor


def my_groups(group_id: str | None = None) -> list[Group]:
    return groups_for(site().store, visitor().device, group_id)


def in_group(least: Access) -> Callable[[View], View]:
    """Turn a route's `group_id` into the group, for those with this access."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(group_id: str, **arguments: Any) -> ResponseReturnValue:
            g.group = group_for(site().store, visitor().device, group_id, least)
            return view(g.group, **arguments)

        return guarded

    return decorate
