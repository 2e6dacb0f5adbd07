"""Several names typed or pasted at once."""

import re

from ..games.interface import Problem
from . import limits, seating
from .info import TableInfo

# Not spaces or the middle dot, which lie inside names: 山田 太郎, ジョン・スミス.
_SEPARATOR = re.compile("[,，、､;；\t\r\n\u2028]")
_LIST_MARK = re.compile(r"^(?:[-*]\s|[・•]|\d{1,2}(?:[.)]\s|[．）]))\s*(?=\S)")


def names_in(typed: str) -> list[str]:
    """Each name once, in order, without the bullet or number of a pasted list."""
    names = [name for part in _SEPARATOR.split(typed) if (name := part.strip())]
    if len(names) > limits.PEOPLE_AT_A_TABLE:
        raise Problem("limit.people", n=limits.PEOPLE_AT_A_TABLE)
    return list(dict.fromkeys(_LIST_MARK.sub("", name) for name in names)) if len(names) > 1 else names


def add_people(info: TableInfo, typed: str) -> TableInfo:
    """One name must be new. Of several, those already at the table are passed over."""
    names = names_in(typed) or [typed]
    return seating.give_seat(info, names[0]) if len(names) == 1 else add_newcomers(info, typed)


def add_newcomers(info: TableInfo, typed: str) -> TableInfo:
    """Anyone already at the table is passed over."""
    for name in names_in(typed):
        if seating.named(info, name) is None:
            info = seating.give_seat(info, name)
    return info
