"""Why a move fits no cards: the fewest earlier moves that rule it out.

Say Ben denies having Honey on move 1, asks a question on move 2, and shows Honey on move 3. To find
that move 1 is to blame, start from the refused move and walk back through the clues, carrying
`needed`: the arrangements from which that move could still come true. At first it is all those in
which Ben holds Honey. At each clue, newest first:

- Undo its mixing. The cards moved whether or not we believe what was said of them.
- Either *waive* its fact, which leaves `needed` alone, or *blame* it, which keeps only what fits it.

Once nothing is left of `needed`, the blamed clues explain the clash by themselves. A fact may be waived
only if the clues before it can still empty `needed`: that is, if `needed` shares nothing with `before`,
the arrangements that were possible just before that clue.

The three searches differ in how hard they try to keep the list short.
"""

from typing import NamedTuple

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


class _Attempt(NamedTuple):
    """One choice of clues to blame so far, and what it has still to rule out."""

    blamed: Blamed
    needed: Arrangements


def contradiction(memory: Memory, move: ShyBearMove, fact: Fact) -> Contradiction:
    """The refusal of `move`, which says `fact`, naming the earlier moves that it clashes with."""
    needed = fitting(fact)
    blamed = _one_alone(memory, needed) or _none_to_spare(memory, needed)
    # No single clue will do, so a list of two is already the shortest.
    if len(blamed) > 2 and memory.length <= _MOST_CLUES:
        blamed = _shortest(memory, needed, shorter_than=len(blamed)) or blamed
    numbers = sorted(clue.number for clue in blamed)
    key, facts = _reason(blamed[0].move, move) if len(blamed) == 1 else ("moves", {})
    return Contradiction(f"shy_bear.contradiction.{key}", numbers, moves=tuple(numbers), **facts)


def _one_alone(memory: Memory, needed: Arrangements) -> Blamed:
    """The usual case: the latest clue that rules the move out with no help. Empty if there is none."""
    for stretch in memory.stretches():
        for clue in reversed(stretch.clues):
            needed = clue.unmixed(needed)
            if clue.fact and not needed & fitting(clue.fact):
                return (clue,)
        if needed & stretch.start:
            break  # The earlier clues allow the move even when taken together.
    return ()


def _none_to_spare(memory: Memory, needed: Arrangements) -> Blamed:
    """One pass that waives every fact it may. No clue can be dropped from the result, but another may be shorter."""
    blamed = []
    for stretch in memory.stretches():
        # A whole stretch can often be waived at once, without working out what came before each clue.
        all_waived = stretch.unmixed(needed)
        if not all_waived & stretch.start:
            needed = all_waived
            continue
        for clue, before in stretch.looking_back():
            needed = clue.unmixed(needed)
            if clue.fact and needed & before:
                blamed.append(clue)
                needed &= fitting(clue.fact)
                if not needed:
                    return tuple(blamed)
    return tuple(blamed)


def _shortest(memory: Memory, needed: Arrangements, shorter_than: int) -> Blamed:
    """Try both waiving and blaming at every clue. Empty if that finds nothing shorter, or patience runs out."""
    best: Blamed = ()
    attempts = [_Attempt((), needed)]
    steps = 0
    for clue, before in memory.looking_back():
        steps += len(attempts)
        if steps > _PATIENCE:
            return ()
        attempts = [_Attempt(each.blamed, clue.unmixed(each.needed)) for each in attempts]
        if clue.fact is None:
            continue
        fit = fitting(clue.fact)
        waiving = [each for each in attempts if not each.needed & before]
        blaming = [_Attempt((*each.blamed, clue), each.needed & fit) for each in attempts]
        # Attempts with the same left to rule out would go on alike, so only the shortest of them is kept.
        promising: dict[Arrangements, _Attempt] = {}
        for attempt in sorted(waiving + blaming, key=lambda each: len(each.blamed)):
            if not attempt.needed and len(attempt.blamed) < shorter_than:
                best, shorter_than = attempt.blamed, len(attempt.blamed)
            elif len(attempt.blamed) + 1 < shorter_than:  # It must blame at least one more.
                promising.setdefault(attempt.needed, attempt)
        if not (attempts := list(promising.values())):
            break
    return best


def _reason(earlier: ShyBearMove | None, move: ShyBearMove) -> tuple[str, dict[str, object]]:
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
