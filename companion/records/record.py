"""Game records: one game as JSON, read, replayed and written."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import asdict

from ..games import GAMES
from ..games.codec import dump, parse_move, parse_options
from ..games.interface import Game, Malformed, Move, Player, Problem
from ..tables.info import person_id
from ..tables.limits import NAME_LENGTH, PEOPLE_AT_A_TABLE
from ..tables.log import Log, Step
from ..tables.names import LONGEST_SPELLING, checked_name, name_key
from .json_text import load_json
from .notes import notes_in

FORMAT = 1
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


class RefusedMove(Exception):
    def __init__(self, number: int, problem: Problem) -> None:
        super().__init__(number, problem)
        self.number = number
        self.problem = problem


class Record:
    """A record whose heading is sound. Its players get ids like a table's, with their names in `names`."""

    def __init__(self, data: bytes) -> None:
        raw = _load(data)
        if not isinstance(raw, dict) or not raw.keys() & {"format", "game"}:
            raise Malformed("record.not_a_record")
        if (version := _field(raw, "format", int)) != FORMAT:
            raise Malformed("record.newer" if version > FORMAT else "record.bad_format", format=str(version)[:40])
        if (game_id := _field(raw, "game", str)) not in GAMES:
            raise Malformed("record.unknown_game", game=game_id[:40])
        self.game: Game[Any] = GAMES[game_id]
        self.names: dict[Player, str] = {}
        self._by_key: dict[str, Player] = {}
        self.players = self._seat(_field(raw, "players", list))
        self.first = self.players[0] if raw.get("first") is None else self._resolve(_field(raw, "first", str), False)
        self.options = parse_options(self.game, {} if raw.get("options") is None else raw["options"])
        self._moves: list[object] = _field(raw, "moves", list)
        # A game at the limit can still be stopped.
        stopped = self.game.stop is not None and self._moves[-1:] == [dump(self.game.stop)]
        if len(self._moves) - stopped > self.game.max_moves:
            raise Malformed("record.too_many_moves", n=self.game.max_moves)
        self.start = self.game.start(self.players, self.first, self.options)
        self.notes = notes_in(raw)

    def steps(self) -> Iterator[Step]:
        """Each move with what it led to, up to a RefusedMove if there is one."""
        state = self.start
        for number, raw in enumerate(self._moves, 1):
            try:
                move = _storable(parse_move(self.game, raw, self._resolve))
                state, events = self.game.play(state, move)
            except Problem as problem:
                raise RefusedMove(number, problem) from problem
            yield Step(number, move, events, state)

    def _seat(self, names: list[object]) -> tuple[Player, ...]:
        seats = self.game.seats
        if len(names) not in seats:
            raise Malformed("record.player_count", fewest=seats[0], most=seats[-1])
        for name in names:
            if not isinstance(name, str):
                raise Malformed("malformed.bad_field", field="players")
            if _key(name) in self._by_key:
                raise Malformed("record.same_name", name=name)
            self._resolve(name, True)
        return tuple(self.names)

    def _resolve(self, name: str, may_be_new: bool) -> Player:
        key = _key(name)
        if key not in self._by_key:
            if not may_be_new:
                raise Malformed("malformed.unknown_name", name=name[:40])
            if len(self.names) >= PEOPLE_AT_A_TABLE:
                raise Malformed("record.too_many_people", n=PEOPLE_AT_A_TABLE)
            player = person_id(len(self.names) + 1)
            self.names[player] = checked_name(name)
            self._by_key[key] = player
        return self._by_key[key]


def _load(data: bytes) -> object:
    """The app's other files are the likeliest to be chosen by mistake, so they are named."""
    try:
        return load_json(data)
    except Malformed as problem:
        if data.startswith(b"SQLite format 3"):
            raise Malformed("record.is_backup") from problem
        if _looks_like_csv(data):
            raise Malformed("record.is_csv") from problem
        raise


def _looks_like_csv(data: bytes) -> bool:
    """Whether a line near the top has several cells, before any line that could be JSON. Any encoding will do."""
    for line in data[:2000].replace(b"\0", b"").splitlines()[:5]:
        if re.search(rb'(?<![\x81-\xfc])[\[{]|^[\xef\xbb\xbf\xff\xfe]+[\[{]|"\s*:', line):
            return False
        if any(line.strip().count(separator) >= 2 for separator in b",;\t"):
            return True
    return False


def _key(name: str) -> str:
    if len(name) > LONGEST_SPELLING:
        raise Malformed("name.too_long", n=NAME_LENGTH)
    return name_key(name)


def _storable(move: Move) -> Move:
    """JSON can spell a lone surrogate, which no page, file or database can hold."""
    for field, value in asdict(move).items():
        if isinstance(value, str) and _HALF_A_CHARACTER.search(value):
            raise Malformed("malformed.bad_field", field=field)
    return move


def _field(raw: dict[str, Any], name: str, kind: type) -> Any:
    if name not in raw:
        raise Malformed("malformed.missing_field", field=name)
    if type(raw[name]) is not kind:
        raise Malformed("malformed.bad_field", field=name)
    return raw[name]


def write_record(log: Log, names: Mapping[Player, str], notes: Mapping[str, object] | None = None) -> str:
    """The moves that stand, one to a line so that the file is easy to read and mend."""

    def text(value: object) -> str:
        return json.dumps(dump(value, names.__getitem__), ensure_ascii=False)

    heading = {"format": FORMAT, "game": log.game.id, "players": log.players, "first": log.first}
    heading |= {"options": log.options, **(notes or {})}
    lines = [f'  "{key}": {text(value)},' for key, value in heading.items()]
    moves = ",\n".join(f"    {text(step.move)}" for step in log.steps)
    return "\n".join(["{", *lines, '  "moves": [', *filter(None, [moves]), "  ]", "}\n"])
