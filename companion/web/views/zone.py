"""The reader's time zone, for what the server must date itself: a year's edges, and the rows of a file."""

from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from flask import request

COOKIE = "kumakuku_zone"  # Set by js/zone.js: minutes ahead of UTC, a colon, and the zone's name.


def reader_zone() -> tzinfo | None:
    """None means this computer's, which in the pocket edition is the reader's."""
    minutes, _, name = request.cookies.get(COOKIE, "")[:80].partition(":")
    # Windows has no zone names, and then the offset has to do.
    with suppress(KeyError, ValueError, OSError, ImportError):
        return ZoneInfo(name)
    with suppress(ValueError, OverflowError):
        return timezone(timedelta(minutes=int(minutes)))
    return None


def local_time(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, reader_zone())
