"""The order of a result and the length of a game, for everywhere that they are told."""

from collections.abc import Iterable
from itertools import pairwise

from .info import GameInfo, TableInfo
from .names import name_order

# A table that logs nothing for longer than this has stopped for a meal, or until next week.
LONG_BREAK = 30 * 60


def finishing_order(rank: int | None, score: int | None, name: str) -> tuple[object, ...]:
    """Best first, leavers last, and those who tie by name."""
    return rank is None, rank, -(score or 0), name_order(name)


def with_results_in_order(info: TableInfo, games: Iterable[GameInfo]) -> TableInfo:
    names = {player: person.name for player, person in info.people.items()}
    for game in (game for game in games if game.results):
        results = sorted(game.results, key=lambda each: finishing_order(each.rank, each.score, names[each.player]))
        winners = tuple(each.player for each in results if each.won)
        info = info.with_game(game.number, results=tuple(results), winners=winners)
    return info


def seconds_played(info: TableInfo, game: GameInfo, taps: Iterable[float]) -> int | None:
    """Up to its ending, without long breaks. `taps` are the times of its entries."""
    if game.seconds_before is None:
        return None
    begun = info.created if game.imported else game.started
    moments = [begun, *(at for at in taps if begun <= at <= (game.ended or at))]
    gaps = (later - earlier for earlier, later in pairwise(moments))
    return round(game.seconds_before + sum(gap for gap in gaps if 0 < gap <= LONG_BREAK))


def minutes(seconds: float | None) -> int | None:
    return None if seconds is None else max(round(seconds / 60), 1)
