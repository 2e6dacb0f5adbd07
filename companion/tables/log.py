"""One game's log: an append-only list of entries, and the moves that they leave standing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import astuple

from ..games.interface import Event, Game, Move, Newcomer, Options, Player, Result

# `catch_up` is an amendment that brings the log in line with what the table has already done.
Kind = Literal["moves", "amend", "catch_up", "undo", "redo"]


class Step(NamedTuple):
    """A move that stands, and what it led to."""

    number: int
    move: Move
    events: tuple[Event, ...]
    state: Any


class Entry(NamedTuple):
    """One tap. `undo` takes back `times` taps, `redo` restores one, and the rest put `steps` after `keep` moves."""

    kind: Kind
    post: str
    device: str
    at: float
    steps: tuple[Step, ...] = ()
    keep: int = 0
    times: int = 1

    @property
    def events(self) -> list[Event]:
        return events_of(self.steps)

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps]


class Change(NamedTuple):
    """An entry that can be taken back, with the moves that it displaced."""

    entry: Entry
    displaced: tuple[Step, ...]
    version: int  # The one that it first made, before any undo or redo.


def events_of(steps: Iterable[Step]) -> list[Event]:
    return [event for step in steps for event in step.events]


class Log:
    """With `frozen`, today's rules replay this game differently, and each step's state is its stored summary."""

    def __init__(
        self, game: Game[Any], players: tuple[Player, ...], first: Player, options: Options, *, frozen: bool = False
    ) -> None:
        self.game = game
        self.players = players
        self.first = first
        self.options = options
        self.frozen = frozen
        self.start = game.start(players, first, options)
        self.entries: list[Entry] = []  # All that was ever logged, undos and redos too. It only grows.
        self.steps: list[Step] = []  # The moves that stand.
        self.done: list[Change] = []  # What undo can take back, the next one last.
        self.undone: list[Change] = []  # What redo can restore, the next one last.
        self.last_tap = [0]  # For each version, the `version` of what undo would then take back, or 0.
        self.posts: set[str] = set()  # The entries' post ids.
        self.named = set(players)  # Everyone named anywhere in the log, even in what was undone.

    @property
    def version(self) -> int:
        """Rises with every entry, undo included."""
        return len(self.entries)

    @property
    def state(self) -> Any:
        return self.state_after(len(self.steps))

    @property
    def options_now(self) -> Options:
        return self.options if self.frozen else self.game.options_in(self.state)

    def results(self, steps: Sequence[Step]) -> tuple[Result, ...]:
        """Of the finished game that these steps make."""
        closing = steps[-1].state if self.frozen else self.game.summary(steps[-1].state)
        return self.game.results(self.summary_after(0), closing, events_of(steps))

    def state_after(self, moves: int) -> Any:
        return self.steps[moves - 1].state if moves else self.start

    def state_at(self, version: int) -> Any:
        tap = self.last_tap[version]
        return self.entries[tap - 1].steps[-1].state if tap else self.start

    def summary_after(self, moves: int) -> Mapping[str, Any]:
        state = self.state_after(moves)
        return state if self.frozen and moves else self.game.summary(state)

    def try_moves(self, moves: Sequence[Move], keep: int | None = None) -> tuple[Step, ...]:
        """What `moves` would lead to, now or after the first `keep` moves. Nothing changes."""
        keep = len(self.steps) if keep is None else keep
        state, steps = self.state_after(keep), []
        for number, move in enumerate(moves, keep + 1):
            state, events = self.game.play(state, move)
            steps.append(Step(number, move, events, state))
        return tuple(steps)

    def taps_back_to(self, number: int) -> int:
        """How many undos it takes until move `number` no longer stands."""
        standing, taps = len(self.steps), 0
        while standing >= number and taps < len(self.done):
            taps += 1
            entry, displaced, _ = self.done[-taps]
            standing = entry.keep + len(displaced)
        return taps

    def state_following(self, entry: Entry) -> Any:
        """The state that appending `entry` would give."""
        kept, tail = self._effect_of(entry)
        return tail[-1].state if tail else self.state_after(kept)

    def steps_following(self, entry: Entry) -> list[Step]:
        """The moves that would stand after appending `entry`."""
        kept, tail = self._effect_of(entry)
        return [*self.steps[:kept], *tail]

    def _effect_of(self, entry: Entry) -> tuple[int, Sequence[Step]]:
        """How many of the standing moves `entry` would keep, and the moves that would follow them.

        This foresees `append` without copying the steps, so that an entry can be stored before memory changes.
        """
        if entry.kind == "redo":
            entry = self.undone[-1].entry
        if entry.kind != "undo":
            return entry.keep, entry.steps
        # Throughout, the game is `self.steps[:kept] + tail`.
        kept, tail = len(self.steps), list[Step]()
        for change in reversed(self.done[-entry.times :]):
            # Cut it back to where the entry began. After undoing an amendment, that may lie within the tail.
            cut = change.entry.keep
            if cut <= kept:
                kept, tail = cut, []
            else:
                tail = tail[: cut - kept]
            tail += change.displaced
        return kept, tail

    def append(self, entry: Entry) -> None:
        """Undo and redo remove nothing from `entries`: they pass a change between `done` and `undone`."""
        if entry.kind == "undo":
            for _ in range(entry.times):
                self._take_back()
        elif entry.kind == "redo":
            redone = self.undone.pop()
            self._apply(redone.entry, redone.version)
        else:
            self._apply(entry, self.version + 1)
            self.undone.clear()  # What was undone led on from another state.
            self.named |= {who for move in entry.moves for who in astuple(move) if isinstance(who, Newcomer)}
        self.entries.append(entry)
        self.last_tap.append(self.done[-1].version if self.done else 0)
        self.posts.add(entry.post)

    def _apply(self, entry: Entry, version: int) -> None:
        """An ordinary tap keeps every move. An amendment displaces the later ones, which are saved for undo."""
        self.done.append(Change(entry, tuple(self.steps[entry.keep :]), version))
        self.steps[entry.keep :] = entry.steps

    def _take_back(self) -> None:
        change = self.done.pop()
        self.steps[change.entry.keep :] = change.displaced
        self.undone.append(change)
