"""What every game offers, and the values that cross that line."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec


class Player(str):
    """Who a move or event is about: a person's id at a table, their name in a replayed record."""

    __slots__ = ()


class Newcomer(Player):
    """A player whom a move may mention for the first time."""

    __slots__ = ()


class Term(str):
    """A key into the word catalog, as a fact of a Problem: a card's name, say."""

    __slots__ = ()


class Move(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="do"):
    """Something the table logged. Subclasses are tagged with their `do` in the record format."""

    force: bool = False


class Event(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="is", tag=True):
    """Something that a move led to. Events are stored, so class and field names must stay readable."""


class Options(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A game's table options. Every field has a default."""

    def for_rematch(self, opening: "Options") -> "Options":
        """These options, from the end of a game that began with `opening`, as the next game should start."""
        return self


class Problem(Exception):
    """Why something was not done: a key into the word catalog, and the facts that fill it in."""

    def __init__(self, key: str, /, **facts: object) -> None:
        super().__init__(key)
        self.key = key
        self.facts = facts


class Malformed(Problem):
    """Not a move, or not a record, at all."""


class Illegal(Problem):
    """The rules forbid this move now. `rule` is the ruling that explains why."""

    def __init__(self, key: str, rule: str | None, /, **facts: object) -> None:
        super().__init__(key, **facts)
        self.rule = rule


class Contradiction(Problem):
    """A legal move that no cards could fit. `conflicts_with` counts a game's moves from 1."""

    def __init__(self, key: str, conflicts_with: Iterable[int], /, **facts: object) -> None:
        super().__init__(key, **facts)
        self.conflicts_with = tuple(sorted(conflicts_with))


S = TypeVar("S")


class Played(NamedTuple, Generic[S]):
    state: S
    events: tuple[Event, ...]


class Result(msgspec.Struct, frozen=True):
    """How one player finished. Results are stored, so new fields need defaults."""

    player: Player
    rank: int | None  # Ties share one. None for someone who left before the end.
    won: bool = False
    score: int | None = None  # None in a game without points.
    gain: int | None = None  # The score, less what they were given to start with.


class Game(Protocol[S]):
    """The pure rules of one game. States are immutable and are all kept, for undo."""

    id: str
    revision: int  # Raise it when a correction could change how a stored game replays.
    seats: range  # How many may play.
    max_moves: int
    from_memory: bool  # Remembering is the game, so the log is kept from the players.
    options: type[Options]
    changes_options: bool  # Whether a move can change the options in mid-game.
    stop: Move | None  # The move that ends a game early, if it has one.
    moves: Any  # The union of its Move classes.
    events: Any  # The union of its Event classes.

    def start(self, players: tuple[Player, ...], first: Player, options: Any) -> S: ...

    def check(self, state: S, move: Any) -> Illegal | None:
        """The one test of legality, behind both the buttons and the refusals. It never looks at hidden cards."""

    def play(self, state: S, move: Any) -> Played[S]:
        """Apply a move, or raise Illegal or Contradiction."""

    def legal_moves(self, state: S) -> Iterable[Move]:
        """Moves that pass `check`. Where a kind has too many (any ordering, any amount), a sample of it."""

    def summary(self, state: S) -> Mapping[str, Any]:
        """The state as the record format reports it. People appear as Player values, keys included."""

    def phase(self, state: S) -> str:
        """A name for what the game is waiting for."""

    def options_in(self, state: S) -> Options:
        """Those that hold now."""

    def seated(self, state: S) -> tuple[Player, ...]:
        """Those playing, in turn order."""

    def winners(self, state: S) -> tuple[Player, ...] | None:
        """None until the game is over."""

    def results(
        self, opening: Mapping[str, Any], closing: Mapping[str, Any], events: Sequence[Event]
    ) -> tuple[Result, ...]:
        """A finished game's, best first, or none if it was stopped before anything was played.

        It works from the first and last summaries and the events, which a game that no longer replays still has.
        """
