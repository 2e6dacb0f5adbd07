"""How the real chips move when a game of Kuku21 is wound back and on."""

from collections import Counter

from ...games.kuku21.ledger import Party
from ...games.kuku21.recount import is_recount
from ...games.kuku21.settling import owed
from ...tables.log import Entry, Log

WINDING = ("undo", "redo")


def real_gains(log: Log, since: int, until: int, dealt_out: int) -> Counter[Party]:
    """The real chips that each gains between two versions: what the ledger shows, less what it only caught up with.

    Chips that were dealt out at version `dealt_out` were counted from the ledger, whatever it had caught up with.
    """

    def on_paper(tap: int) -> dict[Party, int]:
        is_on_paper = tap > dealt_out and follows_the_chips(log.entries[tap - 1])
        return owed(log.state_at(tap - 1), log.state_at(tap)) if is_on_paper else {}

    gains = Counter(owed(log.state_at(since), log.state_at(until)))
    # Back along both, to the last tap that they share.
    before, after = log.last_tap[since], log.last_tap[until]
    while before != after:
        if before > after:
            gains.update(on_paper(before))
            before = log.last_tap[before - 1]
        else:
            gains.subtract(on_paper(after))
            after = log.last_tap[after - 1]
    return gains


def follows_the_chips(entry: Entry) -> bool:
    """Whether it only told the ledger where the real chips already were."""
    return entry.kind == "catch_up" or all(is_recount(step.move) for step in entry.steps)


def run_began(log: Log) -> int | None:
    """The version at which a run of undos and redos began, if the run reaches the latest tap or the one before."""
    entries = log.entries
    if not any(entry.kind in WINDING for entry in entries[-2:]):
        return None
    return next(n for n in range(len(entries) - 1, 0, -1) if entries[n - 1].kind not in WINDING)
