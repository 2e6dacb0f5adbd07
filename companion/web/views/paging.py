"""Long lists, a page at a time."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from flask import request


class Page(NamedTuple):
    rows: Sequence[Any]
    number: int
    last: int


def page_of(rows: Sequence[Any], size: int) -> Page:
    """The page that `?page=N` asks for, or the nearest that there is."""
    last = max(ceil(len(rows) / size), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), last)
    return Page(rows[(number - 1) * size : number * size], number, last)
