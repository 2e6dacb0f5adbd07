"""The two ways to keep Kuku21's chips. This is where they part: neither touches the rules, the ledger or the record."""

from collections import Counter
from collections.abc import Callable
from typing import ClassVar

from ...games.kuku21.ledger import Party
from ...games.kuku21.settling import owed
from ...games.kuku21.state import State
from ...tables.info import GameInfo, TableInfo
from ...tables.log import Entry, Log
from ...words.narrator import Line
from ...words.voice import Voice
from . import settling
from .rewinding import real_gains

# In a table's settings.
REAL_CHIPS = "real_chips"
DEALT_OUT = "chips_dealt_out"

# Names an entry within a sentence.
Quote = Callable[[Entry], str]


class PhoneChips:
    """The ledger is the chips, so nobody has anything to do with them."""

    wording: ClassVar[str | None] = "phone"  # The section of the catalog that tells what happened, not what to do.

    def __init__(self, log: Log) -> None:
        self._log = log

    def changes(self, since: int) -> Counter[Party]:
        """What the seats show that each has gained or lost, when the news covers all that followed this version."""
        return Counter(owed(self._log.state_at(since), self._log.state))

    @staticmethod
    def preview(before: State, after: State, say: Voice) -> list[str]:
        """What an amendment would mean."""
        return settling.gains_and_losses(owed(before, after), say)

    def after_amendment(self, say: Voice) -> list[Line]:
        changes = settling.gains_and_losses(self.changes(self._log.version - 1), say)
        return [Line(text, todo=True) for text in changes]

    def after_winding(self, began: int, say: Voice, quote: Quote) -> list[Line]:
        """For the latest undo or redo, in a run that began at this version."""
        return []

    def if_not_handed_back(self, began: int, say: Voice, quote: Quote) -> list[Line]:
        """For the tap that follows such a run."""
        return []


class RealChips:
    """The table moves real chips, and is told how.

    Nobody knows whether it moves them after each undo or waits until the tapping stops. So the instruction is
    the net of the whole run and says what it counts from, and the last step follows as an aside.
    """

    wording: ClassVar[str | None] = None

    def __init__(self, log: Log, dealt_out: int) -> None:
        self._log = log
        self._dealt_out = dealt_out

    def changes(self, since: int) -> Counter[Party]:
        return real_gains(self._log, self._counted_from(since), self._log.version, self._dealt_out)

    @staticmethod
    def preview(before: State, after: State, say: Voice) -> list[str]:
        return settling.chips_between(before, after, owed(before, after), say)

    def after_amendment(self, say: Voice) -> list[Line]:
        if self._log.entries[-1].kind == "catch_up":
            return [Line(say("amend.caught_up"))]
        return [Line(text, todo=True) for text in self._to_do(self._log.version - 1, self._log.version, say)]

    def after_winding(self, began: int, say: Voice, quote: Quote) -> list[Line]:
        log = self._log
        net, step = (self._to_do(since, log.version, say) for since in (began, log.version - 1))
        if not net and not step:
            # The counts on the seats may have changed all the same.
            return [Line(say("rewind.nothing"))] if any(PhoneChips(log).changes(began).values()) else []
        # The condition goes without saying after one undo of a plain move, when every table stands in one place.
        if net == step and len(log.undone) == 1 and log.entries[began - 1].kind == "moves":
            return [Line(text, todo=True) for text in net]
        since = Line(say("rewind.since", since=self._name(began, say, quote), to_do=_listed(net, say)), todo=True)
        return [since] if net == step else [since, Line(say("rewind.each_tap", to_do=_listed(step, say)))]

    def if_not_handed_back(self, began: int, say: Voice, quote: Quote) -> list[Line]:
        """Someone who undoes and logs again at once hides the hand-back before anyone has made it."""
        version = self._log.version
        if not self._to_do(began, version - 1, say):
            return []
        net = _listed(self._to_do(began, version, say), say)
        return [Line(say("rewind.instead", since=self._name(began, say, quote), to_do=net))]

    def _counted_from(self, version: int) -> int:
        """Before they were dealt out, there were no real chips to move."""
        return max(version, self._dealt_out)

    def _to_do(self, since: int, until: int, say: Voice) -> list[str]:
        log, since, until = self._log, self._counted_from(since), self._counted_from(until)
        gains = real_gains(log, since, until, self._dealt_out)
        return settling.chips_between(log.state_at(since), log.state_at(until), gains, say)

    def _name(self, version: int, say: Voice, quote: Quote) -> str:
        return say("chips.dealing_out") if version <= self._dealt_out else quote(self._log.entries[version - 1])


def _listed(sentences: list[str], say: Voice) -> str:
    """One to a line."""
    return say.join(sentences or [say("rewind.nothing")], " <br>" if say.html else " ")


def chips_of(info: TableInfo, game: GameInfo, log: Log) -> PhoneChips | RealChips:
    """Chips that are only now being dealt out are counted from the ledger, so the last tap asks nothing of them."""
    if not has_real_chips(info) or is_dealing_out(info, game, log):
        return PhoneChips(log)
    return RealChips(log, _dealt_out_at(info, game))


def has_real_chips(info: TableInfo) -> bool:
    return bool(info.settings.get(REAL_CHIPS))


def is_dealing_out(info: TableInfo, game: GameInfo, log: Log) -> bool:
    """Whether the table has changed to real chips since the last tap."""
    return has_real_chips(info) and 0 < log.version == _dealt_out_at(info, game)


def dealing_out_now(info: TableInfo, log: Log) -> str:
    """The value of `DEALT_OUT` for this moment. It names the game, since settings outlast one."""
    return f"{info.games[-1].id_at(info.id)} {log.version}"


def _dealt_out_at(info: TableInfo, game: GameInfo) -> int:
    game_id, _, version = str(info.settings.get(DEALT_OUT)).rpartition(" ")
    return int(version) if game_id == game.id_at(info.id) else 0
