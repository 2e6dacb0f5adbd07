"""What an entry changes outside the log. It is stored in the same transaction as the entry."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ..games.interface import Result
from .info import TableInfo
from .log import Entry, Log
from .results import seconds_played, with_results_in_order
from .seating import set_playing


def info_following(info: TableInfo, log: Log, entry: Entry) -> TableInfo:
    state = log.state_following(entry)
    before, after = set(log.game.seated(log.state)), set(log.game.seated(state))
    # A leaver is not dealt straight back in, unless their leaving is undone. Someone whose arrival is goes on waiting.
    if before != after:
        leavers = before - after if entry.kind != "undo" else set()
        info = set_playing(info, set(info.playing) - leavers | after - before)
    return _with_counting(_with_ending(_with_earlier_final(info), log, entry, state), log, entry)


def _with_earlier_final(info: TableInfo) -> TableInfo:
    """Not at the start of the next game, so that a rematch tapped by mistake loses nothing."""
    if len(info.games) < 2 or info.games[-2].final:
        return info
    return replace(info, games=(*(replace(game, final=True) for game in info.games[:-1]), info.games[-1]))


def _with_ending(info: TableInfo, log: Log, entry: Entry, state: Any) -> TableInfo:
    game = info.games[-1]
    if log.game.winners(state) is not None:
        return with_ending(info, log.results(log.steps_following(entry)), entry.at, [*log.entries, entry])
    if game.winners is None:
        return info
    info = info.with_counted(game, True) if game.is_copy else info
    return info.with_last_game(winners=None, results=(), ended=None, seconds=None)


def with_ending(info: TableInfo, results: tuple[Result, ...], now: float, entries: Iterable[Entry]) -> TableInfo:
    """A game stopped before anything was played has no results, and so no winners."""
    info = info.with_last_game(winners=(), results=results, ended=info.games[-1].ended or now)
    info = info.with_last_game(seconds=seconds_played(info, info.games[-1], (entry.at for entry in entries)))
    return with_results_in_order(info, info.games[-1:])


def _with_counting(info: TableInfo, log: Log, entry: Entry) -> TableInfo:
    """A stop says whether the game counts. "Do not count" leaves it out for as long as that stop stands."""
    stop = info.games[-1].left_out_by
    if entry.kind == "moves" and entry.moves == [log.game.stop] and entry.post != stop:
        return info.with_last_game(counted=True)
    if stop is None:
        return info
    if entry.kind == "undo":
        undone = any(change.entry.post == stop for change in log.done[-entry.times :])
        return info.with_last_game(counted=True) if undone else info
    made = log.undone[-1].entry if entry.kind == "redo" else entry
    return info.with_last_game(counted=False) if made.post == stop else info
