"""Setting up a table's next game. Each function takes a TableInfo and returns the next."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from ..games import GAMES
from ..games.codec import dump, parse_options
from ..games.interface import Player, Problem
from . import limits
from .info import GameInfo, Plan, TableInfo
from .log import Log
from .seating import reorder, set_playing


def _plan(info: TableInfo) -> Plan:
    if info.plan is None:
        raise Problem("table.already_started")
    return info.plan


def choose_game(info: TableInfo, game_id: str) -> TableInfo:
    if game_id not in GAMES:
        raise Problem("record.unknown_game", game=game_id[:40])
    before = _plan(info).game
    if game_id == before:
        return info
    most = GAMES[game_id].seats[-1]
    # Those who sat out for want of a seat are back in when there is room.
    keen = tuple(info.people) if most > GAMES[before].seats[-1] else info.playing
    options = next((game.options for game in reversed(info.games) if game.game == game_id), {})
    return replace(set_playing(info, keen[:most]), plan=Plan(game_id, options))


def choose_options(info: TableInfo, changes: Mapping[str, Any]) -> TableInfo:
    plan = _plan(info)
    options = parse_options(GAMES[plan.game], {**plan.options, **changes})
    return replace(info, plan=replace(plan, options=dump(options)))


def choose_first(info: TableInfo, first: Player) -> TableInfo:
    if first not in info.playing:
        raise Problem("table.not_playing", who=first)
    return replace(info, plan=replace(_plan(info), first=first))


def start(info: TableInfo, now: float) -> TableInfo:
    plan = _plan(info)
    game, first = GAMES[plan.game], info.first
    if len(info.playing) not in game.seats or first is None:
        raise Problem("table.player_count", fewest=game.seats[0], most=game.seats[-1], n=len(info.playing))
    if len(info.games) >= limits.GAMES_AT_A_TABLE:
        raise Problem("limit.games", n=limits.GAMES_AT_A_TABLE)
    if info.games:
        info = info.with_last_game(final=True)
    number = info.games_started + 1
    notes = next((earlier.notes for earlier in reversed(info.games) if earlier.game == game.id), False)
    started = GameInfo(number, game.id, info.playing, first, dump(parse_options(game, plan.options)), now, notes=notes)
    return replace(info, plan=None, games=(*info.games, started), games_started=number)


def plan_another(info: TableInfo, log: Log) -> TableInfo:
    """The same game again: the seats as they ended, anyone who was waiting, and the next player first."""
    seated = log.players if log.frozen else log.game.seated(log.state)
    waiting = [player for player in info.playing if player not in seated]
    playing = [*seated, *waiting][: log.game.seats[-1]]
    first = seated[(seated.index(log.first) + 1) % len(seated)] if log.first in seated else seated[0]
    return replace(set_playing(reorder(info, seated), playing), plan=Plan(log.game.id, dump(log.options_now), first))


def unstart(info: TableInfo) -> TableInfo:
    """Back to the lobby, without the game just started. The one before can be taken up again, unless its log is out."""
    *earlier, started = info.games
    info = replace(info, games=tuple(earlier), plan=Plan(started.game, started.options, started.first))
    return info.with_last_game(final=GAMES[earlier[-1].game].from_memory) if earlier else info
