"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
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


def page_read(count: int, size: int, read: Callable[[int, int], Sequence[Any]]) -> Page:
    """The same, of rows that are yet to be read. `read` is told how many to give, and how many to skip."""
    page = page_of(range(count), size)
    return page._replace(rows=read(size, (page.number - 1) * size))
