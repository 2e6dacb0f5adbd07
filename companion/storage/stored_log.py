"""A log to and from database rows."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from msgspec import json

from ..games import GAMES
from ..games.codec import dump, parse, parse_move, parse_options
from ..games.interface import Event, Game, Player, Problem
from ..tables.info import GameInfo
from ..tables.log import Entry, Kind, Log, Step


class Row(NamedTuple):
    version: int
    kind: Kind
    post: str
    device: str
    at: float
    keep: int
    times: int
    moves: str  # JSON: in the record format, with people's ids for names.
    outcomes: str  # JSON: for each move, its events and the summary after it.
    revision: int


ROWS_OF_A_GAME = f"SELECT {', '.join(Row._fields)} FROM entries WHERE table_id = ? AND game = ? ORDER BY version"


class _PlaysDifferently(Exception):
    pass


def to_row(game: Game[Any], version: int, entry: Entry) -> Row:
    moves = json.encode([step.move for step in entry.steps], enc_hook=str)
    outcomes = json.encode(
        [{"events": step.events, "summary": game.summary(step.state)} for step in entry.steps], enc_hook=str
    )
    kind, post, device, at, _, keep, times = entry
    return Row(version, kind, post, device, at, keep, times, moves.decode(), outcomes.decode(), game.revision)


def load_log(info: GameInfo, rows: Iterable[Row], people: Collection[Player]) -> Log:
    """Replay the rows or, if corrected rules would not give the same game, open them as they were played."""
    try:
        return _load(info, rows, people, frozen=False)
    except (Problem, _PlaysDifferently):
        return _load(info, rows, people, frozen=True)


def _load(info: GameInfo, rows: Iterable[Row], people: Collection[Player], *, frozen: bool) -> Log:
    game = GAMES[info.game]
    log = Log(game, info.players, info.first, parse_options(game, info.options), frozen=frozen)
    for row in rows:
        steps = _as_played(game, row, people) if frozen else _replayed(log, row)
        log.append(Entry(row.kind, row.post, row.device, row.at, steps, row.keep, row.times))
    return log


def _replayed(log: Log, row: Row) -> tuple[Step, ...]:
    steps = log.try_moves([parse_move(log.game, raw) for raw in json.decode(row.moves)], row.keep)
    if row.revision != log.game.revision:
        stored = [outcome["summary"] for outcome in json.decode(row.outcomes)]
        if stored != [dump(log.game.summary(step.state)) for step in steps]:
            raise _PlaysDifferently
    return steps


def _as_played(game: Game[Any], row: Row, people: Collection[Player]) -> tuple[Step, ...]:
    steps: list[Step] = []
    for raw, outcome in zip(json.decode(row.moves), json.decode(row.outcomes), strict=True):
        events: tuple[Event, ...] = tuple(parse(event, game.events) for event in outcome["events"])
        summary = _with_players(outcome["summary"], people)
        steps.append(Step(row.keep + len(steps) + 1, parse_move(game, raw), events, summary))
    return tuple(steps)


def _with_players(value: object, people: Collection[Player]) -> Any:
    if isinstance(value, dict):
        return {_with_players(key, people): _with_players(item, people) for key, item in value.items()}
    if isinstance(value, list):
        return tuple(_with_players(item, people) for item in value)
    return Player(value) if isinstance(value, str) and value in people else value


def standing_moves(rows: Iterable[Row]) -> list[Any]:
    """Those that undo has left, as plain JSON values. It needs no rules, so it serves for a frozen game too."""
    values: list[Any] = []
    done: list[tuple[Row, list[Any]]] = []
    undone: list[Row] = []
    for row in rows:
        if row.kind == "undo":
            for _ in range(row.times):
                taken_back, displaced = done.pop()
                values[taken_back.keep :] = displaced
                undone.append(taken_back)
        else:
            entry = undone.pop() if row.kind == "redo" else row._replace(outcomes="")  # They are bulky.
            done.append((entry, values[entry.keep :]))
            values[entry.keep :] = json.decode(entry.moves)
    return values
