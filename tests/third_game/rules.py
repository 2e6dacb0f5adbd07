"""Take one to three stones from a heap, in turn. The last stone wins, or loses."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from companion.games.interface import Event, Illegal, Move, Options, Played, Player, Result

MOST = 3


class StonesOptions(Options, frozen=True):
    heap: Annotated[int, Meta(ge=4, le=30)] = 12
    last_stone: Literal["wins", "loses"] = "wins"


class Take(Move, frozen=True, tag="take"):
    by: Player
    n: int


class Took(Event, frozen=True):
    by: Player
    n: int


class Won(Event, frozen=True):
    who: tuple[Player, ...]


class State(NamedTuple):
    players: tuple[Player, ...]
    options: StonesOptions
    heap: int
    turn: Player
    winners: tuple[Player, ...] | None = None


class Stones:
    id = "stones"
    revision = 1
    seats = range(2, 5)
    max_moves = 30
    from_memory = False
    options = StonesOptions
    changes_options = False
    stop = None
    moves = Take
    events = Took | Won

    def start(self, players, first, options):
        return State(players, options, options.heap, first)

    def check(self, state, move):
        if state.winners is not None:
            return Illegal("stones.illegal.over", None)
        if move.by != state.turn:
            return Illegal("stones.illegal.turn", None, who=state.turn)
        if not 1 <= move.n <= min(MOST, state.heap):
            return Illegal("stones.illegal.amount", "stones.take", n=min(MOST, state.heap))
        return None

    def play(self, state, move):
        if illegal := self.check(state, move):
            raise illegal
        players, took = state.players, Took(move.by, move.n)
        state = state._replace(heap=state.heap - move.n, turn=players[(players.index(move.by) + 1) % len(players)])
        if state.heap:
            return Played(state, (took,))
        winners = (move.by,) if state.options.last_stone == "wins" else tuple(p for p in players if p != move.by)
        return Played(state._replace(winners=winners), (took, Won(winners)))

    def legal_moves(self, state):
        return [move for n in range(1, MOST + 1) if not self.check(state, move := Take(state.turn, n))]

    def summary(self, state):
        return {"players": state.players, "heap": state.heap, "turn": state.turn, "winners": state.winners}

    def phase(self, state):
        return "taking" if state.winners is None else "over"

    def options_in(self, state):
        return state.options

    def seated(self, state):
        return state.players

    def winners(self, state):
        return state.winners

    def results(self, opening, closing, events):
        winners = closing["winners"]
        others = [Result(Player(p), len(winners) + 1) for p in closing["players"] if p not in winners]
        return (*(Result(Player(p), 1, won=True) for p in winners), *others)


STONES = Stones()
