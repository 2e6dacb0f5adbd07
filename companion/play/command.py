"""What a write is made of: who asks, what they ask for, and the change that it comes to."""

from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from msgspec import UNSET, Struct, UnsetType

from ..games.interface import Problem
from ..groups.roster import Group
from ..tables.info import TableInfo
from ..tables.log import Entry
from ..tables.refusals import Dispute, Outdated
from ..tables.seen import Seen, Subject
from .costs import Cost

if TYPE_CHECKING:
    from .table import Table


class Role(IntEnum):
    STRANGER = 0
    WATCHER = 1
    PLAYER = 2
    HOST = 3


class Actor(NamedTuple):
    device: str
    post: str = ""  # The same each time that one tap is sent.
    saw: Seen | None = None  # What was on the screen when the tap was begun.
    take_room: Callable[[Cost], None] = lambda cost: None  # Raises a Problem if they may not store that much.


class Announcement(NamedTuple):
    """Something outside the log that the whole table should see: a catalog key and its facts."""

    key: str
    facts: dict[str, object]


class Change(NamedTuple):
    """The table as it is to be, and whatever is stored or told with it."""

    info: TableInfo
    entries: tuple[Entry, ...] = ()  # For the latest game's log.
    announcement: Announcement | None = None
    dispute: Dispute | UnsetType | None = UNSET
    new_group: Group | None = None  # Made in the same transaction, with the actor as its keeper.
    is_private: bool = False  # No shared view shows it, so nobody is told.
    deletes_table: bool = False

    def is_nothing_new(self, info: TableInfo) -> bool:
        # Equal dicts may differ in order, and the order of people is where they sit.
        return self == Change(info) and list(self.info.people) == list(info.people)


class Command(Struct):
    """One thing that can be asked of a table. `submit` carries it out."""

    role: ClassVar[Role] = Role.PLAYER

    @property
    def depends_on(self) -> tuple[Subject, ...]:
        """If one of these has changed since the sender saw it, the command is stale."""
        return ()

    def apply(self, table: "Table", actor: Actor) -> Change:
        """What it comes to, or else a Problem. This changes nothing."""
        raise NotImplementedError

    def is_done(self, table: "Table", actor: Actor) -> bool:
        """Asked of a stale command: whether another phone has done the very same, which makes it a quiet success."""
        return self.apply(table, actor).is_nothing_new(table.info)

    def refusal(self, table: "Table", actor: Actor, missed: Subject) -> Problem:
        """What to tell the sender of any other stale command."""
        return Outdated(f"outdated.{missed}")
