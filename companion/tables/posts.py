"""A post to the log, and how to tell that the log has it already."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from .log import Entry, Log
from .refusals import AlreadyLogged, Stale

LOGGED_LATELY_SECONDS = 45
LOGGED_LATELY_ENTRIES = 90  # More than people can tap in that time.


class Post(NamedTuple):
    id: str  # Made in the browser, and the same when it tries again.
    device: str
    game: int
    version: int  # What was on screen when the entry was begun.


def is_repeat(log: Log, post: Post, same: Callable[[Entry], bool], *, secret: bool) -> bool:
    """Whether this post was sent before, or another phone made the `same` entry on the same version."""
    if post.id in log.posts:
        return True
    missed = log.entries[post.version :]
    # One that has since been taken back is no success. In a memory game, matching an old entry would confirm it.
    stands = len(missed) == 1 or (not secret and all(entry.kind == "moves" for entry in missed))
    if not (missed and stands and same(missed[0])):
        return False
    # The news has moved on, so a quiet success would look like a tap that was lost.
    if len(missed) > 1:
        raise AlreadyLogged(missed[:1])
    return True


def check_current(log: Log, post: Post, *, secret: bool) -> None:
    """Refuse a post that was begun on another version, with as much of what it missed as may be shown."""
    if post.version != log.version:
        missed = log.entries[post.version :]
        raise Stale(missed[-1:] if secret else missed)


def logged_lately(log: Log, now: float) -> Iterator[Entry]:
    """The recent entries that still stand, newest first."""
    latest = islice(reversed(log.done), LOGGED_LATELY_ENTRIES)
    return (change.entry for change in latest if now - change.entry.at < LOGGED_LATELY_SECONDS)
