"""The spans of time that the league totals: a night, and a year."""

from datetime import UTC, datetime, tzinfo
from math import inf
from typing import NamedTuple

# A night is a run of games, each begun within this long of the last. So it needs no clock, and ignores midnight.
PAUSE_HOURS = 6
PAUSE = PAUSE_HOURS * 3600
# The hour of 1 January at which the year turns, so that New Year's Eve stays whole.
NEW_YEAR_HOUR = 6
# When a game began, if its record did not say. That is before any night or year, so only "all time" counts it.
UNDATED = 0


class Period(NamedTuple):
    """The games begun from `start` to `end`, both included."""

    start: float
    end: float


ALL_TIME = Period(-inf, inf)


def is_tonight(last_begun: float, now: float) -> bool:
    return now - last_begun <= PAUSE


def year_of(moment: float, zone: tzinfo | None) -> int:
    """With no zone, in this computer's."""
    return datetime.fromtimestamp(moment - NEW_YEAR_HOUR * 3600, zone).year


def year_span(year: int, zone: tzinfo | None) -> Period:
    start, end = (datetime(each, 1, 1, NEW_YEAR_HOUR, tzinfo=zone).timestamp() for each in (year, year + 1))
    return Period(start, end - 1e-6)


def utc_year(moment: float) -> int:
    return datetime.fromtimestamp(moment, UTC).year


def utc_new_year(year: int) -> float:
    return datetime(year, 1, 1, tzinfo=UTC).timestamp()
