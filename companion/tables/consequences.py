"""What an entry changes outside the log. It is stored in the same transaction as the entry."""

from typing import Any

from msgspec.structs import replace

from .info import TableInfo
from .log import Entry, Log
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
    if (winners := log.game.winners(state)) is not None:
        results = log.results(log.steps_following(entry))
        # A game stopped before anything was played has no results, and so no winners.
        return info.with_last_game(winners=winners if results else (), results=results, ended=game.ended or entry.at)
    return info if game.winners is None else info.with_last_game(winners=None, results=(), ended=None)


def _with_counting(info: TableInfo, log: Log, entry: Entry) -> TableInfo:
    """A stop marked "do not count" leaves the game out for as long as that stop stands."""
    if (stop := info.games[-1].left_out_by) is None:
        return info
    if entry.kind == "undo":
        undone = any(change.entry.post == stop for change in log.done[-entry.times :])
        return info.with_last_game(counted=True) if undone else info
    made = log.undone[-1].entry if entry.kind == "redo" else entry
    return info.with_last_game(counted=False) if made.post == stop else info
