"""Setting up a table's next game. Each function takes a TableInfo and returns the next."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ..games import GAMES
from ..games.codec import dump, parse_options
from ..games.interface import Player, Problem
from . import limits
from .info import GameInfo, Plan, TableInfo
from .log import Log
from .refusals import Outdated
from .seating import reorder, set_playing

# A table that is still playing this long after it had to finish is on another night.
OVERTIME_SECONDS = 3 * 3600


def _plan(info: TableInfo) -> Plan:
    if info.plan is None:
        raise Outdated("table.already_started")
    return info.plan


def choose_game(info: TableInfo, game_id: str) -> TableInfo:
    if game_id not in GAMES:
        raise Problem("record.unknown_game", game=game_id[:40])
    if game_id == _plan(info).game:
        return info
    keen = [*info.playing, *(player for player, person in info.people.items() if person.crowded_out)]
    options = next((game.options for game in reversed(info.games) if game.game == game_id), {})
    return replace(_fill_seats(info, keen, game_id), plan=Plan(game_id, options), walkthrough=None)


def _fill_seats(info: TableInfo, keen: Sequence[Player], game_id: str) -> TableInfo:
    """Those for whom there is no seat are back in when there is room. Those who chose to sit out are not."""
    most = GAMES[game_id].seats[-1]
    return set_playing(info, keen[:most], crowded_out=keen[most:])


def choose_players(info: TableInfo, chosen: Collection[str]) -> TableInfo:
    playing = [player for player in info.people if player in chosen]
    is_full = len(playing) >= GAMES[_plan(info).game].seats[-1]
    return set_playing(info, playing, crowded_out=info.playing if is_full else ())


def choose_order(info: TableInfo, tapped: Sequence[Player]) -> TableInfo:
    _plan(info)
    return reorder(info, [*tapped, *info.playing])


def choose_options(info: TableInfo, changes: Mapping[str, Any]) -> TableInfo:
    plan = _plan(info)
    options = parse_options(GAMES[plan.game], {**plan.options, **changes})
    return replace(info, plan=replace(plan, options=dump(options)))


def choose_first(info: TableInfo, first: Player) -> TableInfo:
    if first not in info.playing:
        raise Problem("table.not_playing", who=first)
    return replace(info, plan=replace(_plan(info), first=first))


def finish_time(info: TableInfo, now: float) -> float | None:
    return info.finish_by if info.finish_by and now < info.finish_by + OVERTIME_SECONDS else None


def _last_of_planned_game(info: TableInfo) -> GameInfo | None:
    return next((game for game in reversed(info.games) if game.game == info.game_id), None)


def planned_aids(info: TableInfo) -> dict[Player, str]:
    aids, last = _plan(info).aids, _last_of_planned_game(info)
    if aids is None:
        aids = last.aids if last else {}
    return {player: aid for player, aid in aids.items() if player in info.playing}


def start(info: TableInfo, now: float) -> TableInfo:
    plan = _plan(info)
    game, first = GAMES[plan.game], info.first
    if len(info.playing) not in game.seats or first is None:
        raise Problem("table.player_count", fewest=game.seats[0], most=game.seats[-1], n=len(info.playing))
    if len(info.games) >= limits.GAMES_AT_A_TABLE:
        raise Problem("limit.games", n=limits.GAMES_AT_A_TABLE)
    number = info.games_started + 1
    started = GameInfo(number, game.id, info.playing, first, dump(parse_options(game, plan.options)), now)
    last = _last_of_planned_game(info)
    started = replace(started, notes=bool(last and last.notes), aids=planned_aids(info))
    return replace(info, plan=None, games=(*info.games, started), games_started=number, walkthrough=None)


def plan_another(info: TableInfo, log: Log) -> TableInfo:
    """The same game again: the seats as they ended, anyone who was waiting, and the next player first."""
    seated = log.players if log.frozen else log.game.seated(log.state)
    waiting = [player for player in info.playing if player not in seated]
    first = seated[(seated.index(log.first) + 1) % len(seated)] if log.first in seated else seated[0]
    plan = Plan(log.game.id, dump(log.options_now.for_rematch(log.options)), first)
    if log.frozen:  # It cannot be taken up again in any case.
        info = info.with_last_game(final=True)
    # The coach is for a first game.
    return replace(_fill_seats(reorder(info, seated), [*seated, *waiting], log.game.id), plan=plan, coached=False)


def without_game(info: TableInfo, number: int) -> TableInfo:
    """If it was on the screen, the table goes to the lobby, set up as it was for that game."""
    last = info.games[-1]
    if last.number == number and not info.plan:
        info = replace(info, plan=Plan(last.game, last.options, last.first, last.aids))
    return replace(info, games=tuple(game for game in info.games if game.number != number))


def unstart(info: TableInfo) -> TableInfo:
    """Back to the lobby, without the game just started. The one before can be taken up again, unless its log is out."""
    started = info.games[-1]
    # Anyone whose leaving was undone is playing again.
    info = set_playing(without_game(info, started.number), {*info.playing, *started.players})
    info = replace(info, games_started=started.number - 1)
    if info.games and not GAMES[info.games[-1].game].from_memory:
        return info.with_last_game(final=False)
    return info
