"""Why a move fits no cards: the fewest earlier moves that rule it out.

The searches walk back through the clues carrying `needed`, the arrangements from which the refused
move could still come true. Blaming a clue narrows them by its fact, and when none is left the
blamed clues explain the clash. Moves that are not blamed still move cards; only their facts are waived.
"""

from itertools import chain

from ..interface import Contradiction
from .arrangements import Arrangements, Fact, fitting
from .cards import card_name
from .memory import Clue, Memory
from .moves import Ask, Guess, Open, Reveal, ShyBearMove, Swap

Blamed = tuple[Clue, ...]

# Proving that no shorter list exists can take exponential time. After this many steps, or in a game
# with more clues than this, we settle for a list from which no move can be dropped.
_PATIENCE = 200
_MOST_CLUES = 64


def contradiction(memory: Memory, move: ShyBearMove, fact: Fact) -> Contradiction:
    needed = fitting(fact)
    blamed = _one_alone(memory, needed) or _none_to_spare(memory, needed)
    if len(blamed) > 2 and memory.length <= _MOST_CLUES:
        blamed = _fewer(memory, needed, len(blamed)) or blamed
    numbers = sorted(clue.number for clue in blamed)
    key, facts = _reason(blamed[0].move, move) if len(blamed) == 1 else ("moves", {})
    return Contradiction(f"shy_bear.contradiction.{key}", numbers, moves=tuple(numbers), **facts)


def _one_alone(memory: Memory, needed: Arrangements) -> Blamed:
    for stretch in memory.stretches():
        for clue in reversed(stretch.clues):
            needed = clue.unmixed(needed)
            if clue.fact and not (needed & fitting(clue.fact)).any():
                return (clue,)
        if (needed & stretch.start).any():
            break  # The earlier clues allow the move even when taken together.
    return ()


def _none_to_spare(memory: Memory, needed: Arrangements) -> Blamed:
    """Blame a clue only if all those before it could not do without it."""
    blamed = []
    for stretch in memory.stretches():
        waived = stretch.unmixed(needed)
        if not (waived & stretch.start).any():
            needed = waived
            continue
        for clue, before in stretch.looking_back():
            needed = clue.unmixed(needed)
            if clue.fact and (needed & before).any():
                blamed.append(clue)
                needed = needed & fitting(clue.fact)
                if not needed.any():
                    return tuple(blamed)
    return tuple(blamed)


def _fewer(memory: Memory, needed: Arrangements, than: int) -> Blamed:
    """The shortest explanation, if it is shorter than `than` and patience lasts."""
    best: Blamed = ()
    trails: list[tuple[Blamed, Arrangements]] = [((), needed)]
    steps = 0
    for clue, before in chain.from_iterable(stretch.looking_back() for stretch in memory.stretches()):
        steps += len(trails)
        if steps > _PATIENCE:
            return ()
        trails = [(blamed, clue.unmixed(needed)) for blamed, needed in trails]
        if clue.fact is None:
            continue
        fit = fitting(clue.fact)
        waived = [(blamed, needed) for blamed, needed in trails if not (needed & before).any()]
        charged = [((*blamed, clue), needed & fit) for blamed, needed in trails]
        distinct: dict[bytes, tuple[Blamed, Arrangements]] = {}
        for blamed, needed in sorted(waived + charged, key=lambda trail: len(trail[0])):
            if len(blamed) < than and not needed.any():
                best, than = blamed, len(blamed)
            elif len(blamed) + 1 < than:
                distinct.setdefault(needed.tobytes(), (blamed, needed))
        if not (trails := list(distinct.values())):
            break
    return best


def _reason(earlier: ShyBearMove, move: ShyBearMove) -> tuple[str, dict[str, object]]:
    """The words for a clash with a single earlier move."""
    match earlier:
        case Ask(of=who, card=card, hit=False):
            match move:
                case Ask(of=holder) | Reveal(by=holder) | Swap(by=holder) | Open(by=holder) if holder == who:
                    return "denied", {"who": who, "card": card_name(card)}
            return "denied_by_another", {"who": who, "card": card_name(card)}
        case Swap(by=who, card=None):
            return "swapped", {"who": who}
        case Swap(by=who, card=card) if card:
            return "swapped_named", {"who": who, "card": card_name(card)}
        case Guess(by=who, card=card):
            return "guessed", {"who": who, "card": card_name(card)}
    return "move", {}
