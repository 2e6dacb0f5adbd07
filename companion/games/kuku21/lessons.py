"""What a game can teach: when the chips turned, and choices that went against the rule of thumb in `kuku.tips`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ..interface import Event, Player
from . import events as ev
from .accounts import Count
from .moves import CEREMONY
from .state import Round, State

# The rule of thumb is for about six players, and "low" rises with fewer. In a larger round, only 1 and 2 are sure.
_ABOUT_SIX, _LOW, _VERY_LOW = 7, 7, 2


class Choice(NamedTuple):
    move: int
    kind: Literal["kept_low", "kept_ceremony", "gave_up_safe"]
    who: Player
    card: int  # What they held.
    set: int
    round: int


def turn_of_the_chips(history: Sequence[Count], leaders: Sequence[Player]) -> Count | None:
    """The count from which the leaders were ahead of everyone else for good."""

    def ahead(count: Count) -> bool:
        others = [chips for player, chips in count.chips.items() if player not in leaders]
        return bool(others) and all(count.chips.get(player, 0) > max(others) for player in leaders)

    turned = None
    for count in reversed(history[1:]):
        if not ahead(count):
            break
        turned = count
    return turned


def against_the_tips(start: State, moves: Iterable[tuple[Sequence[Event], State]]) -> Iterator[Choice]:
    """Only from rounds whose cards were logged at the showdown, and fitted the rest of the round."""
    before = start
    chosen: list[tuple[ev.Stayed | ev.Asked, State]] = []
    for events, state in moves:
        out = [who for event in events if isinstance(event, ev.WentOut) for who in event.who]
        for event in events:
            match event:
                case ev.Stayed() | ev.Asked():
                    chosen.append((event, before))
                case ev.Shown(cards) if before.round.checked:
                    yield from _judged(chosen, before.round, cards, out)
                case ev.RoundStarted():
                    chosen = []
        before = state


def _judged(
    chosen: Iterable[tuple[ev.Stayed | ev.Asked, State]], ending: Round, shown: dict[Player, int], out: Sequence[Player]
) -> Iterator[Choice]:
    numbers = {ending.card_of(player): number for player, number in shown.items()}
    for event, then in chosen:
        who, round_ = event.who, then.round
        if (card := numbers.get(round_.card_of(who))) is None:
            continue
        choice = Choice(then.moves + 1, "kept_low", who, card, then.set, round_.number)
        if isinstance(event, ev.Asked):
            # They knew the card that the last asker had taken from them.
            given = [numbers.get(round_.card_of(asker)) for asker, asked in round_.swaps if asked == who]
            if who in out and card != CEREMONY and given and given[-1] and given[-1] < card:
                yield choice._replace(kind="gave_up_safe")
        elif card == CEREMONY:
            yield choice._replace(kind="kept_ceremony")
        # Theirs was the lowest, so no card that they knew of could have made it safe.
        elif who in out and card <= (_LOW if len(round_.playing) <= _ABOUT_SIX else _VERY_LOW):
            yield choice
