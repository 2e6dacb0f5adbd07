"""One of Kuku21's lines: as it is shown, and as it is read aloud."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...games.interface import Player
from ...words.narrator import Line
from ...words.phrases import catalog
from ...words.voice import Voice

# Beyond this many, a line that may count people does so rather than naming them.
MOST_NAMED = 3


def line(say: Voice, key: str, rule: str | None = None, /, *, todo: bool = False, **facts: object) -> Line:
    """The phrase `kuku21.event.<key>`, spoken as `kuku21.spoken.<key>` if there is one."""
    # The same few come round again and again. Those that hold a list seldom do.
    tell = _line if any(isinstance(fact, tuple | list) for fact in facts.values()) else _remembered_line
    return tell(say, key, rule, todo, **facts)


def line_of_several(
    say: Voice, key: str, rule: str | None, who: Sequence[Player], /, *, beside_seats: bool, todo: bool, **facts: object
) -> Line:
    """The seats show who, so beside them a crowd is told as `<key>_counted`. A voice names them all."""

    def named() -> Line:
        return line(say, key, rule, todo=todo, who=who, **{"n": len(who), **facts})

    if not (beside_seats and len(who) > MOST_NAMED):
        return named()
    counted = line(say, f"{key}_counted", rule, todo=todo, count=len(who), **facts)
    return counted._replace(spoken=named().spoken) if todo else counted


def _line(say: Voice, key: str, rule: str | None, todo: bool, /, **facts: Any) -> Line:
    spoken = None
    if say.html and (short := f"kuku21.spoken.{key}") in catalog():
        spoken = say.addressing(short, **facts)
    return Line(say(f"kuku21.event.{key}", **facts), todo, rule, spoken)


_remembered_line = lru_cache(maxsize=4096, typed=True)(_line)
