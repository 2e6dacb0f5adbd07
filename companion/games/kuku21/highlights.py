"""The moments of a game worth retelling. One that did not happen is left out, and a tie names everyone in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ..interface import Event, Player
from . import events as ev
from .accounts import Count, counts
from .state import State


class Highlight(NamedTuple):
    kind: Literal["pot", "comeback", "ceremonies"]
    who: tuple[Player, ...]
    size: int  # Chips won, chips regained, or Ceremonies held.
    set: int | None = None  # Where the pot was won or the low point came, unless it is a tie.


Feat = tuple[Player, int, int | None]


def highlights(start: State, moves: Sequence[tuple[Sequence[Event], State]]) -> list[Highlight]:
    events = [event for happened, _ in moves for event in happened]
    pots = [(e.survivor, e.pot, e.set) for e in events if isinstance(e, ev.SetEnded) and e.survivor]
    claims = Counter(event.who for event in events if isinstance(event, ev.CeremonyClaimed))
    found = (
        _best("pot", pots),
        _best("comeback", _comebacks(counts(start, moves), moves[-1][1] if moves else start)),
        _best("ceremonies", [(who, n, None) for who, n in claims.items() if n > 1]),
    )
    return [highlight for highlight in found if highlight]


def _best(kind: Literal["pot", "comeback", "ceremonies"], feats: Sequence[Feat]) -> Highlight | None:
    most = max((size for _, size, _ in feats), default=0)
    if most <= 0:
        return None
    best = [(who, set_) for who, size, set_ in feats if size == most]
    return Highlight(kind, tuple(dict.fromkeys(who for who, _ in best)), most, best[0][1] if len(best) == 1 else None)


def _comebacks(history: Iterable[Count], end: State) -> list[Feat]:
    """The climb to the end from a low point: below the starting stack, in the lower half, and ranked below the end.

    Whoever came last, even jointly, has not come back.
    """
    closing = {player: end.chips[player] for player in end.seats}
    climbers = {player for player, chips in closing.items() if chips > min(closing.values())}
    lows: dict[Player, Count] = {}
    for count in history:
        for player, chips in count.chips.items():
            stack = end.late_stacks.get(player, end.options.chips)
            if player in climbers and chips < (lows[player].chips[player] if player in lows else stack):
                ahead = sum(other > chips for other in count.chips.values())
                if 2 * ahead >= len(count.chips) and ahead > sum(other > closing[player] for other in closing.values()):
                    lows[player] = count
    return [(player, closing[player] - low.chips[player], low.set) for player, low in lows.items()]
