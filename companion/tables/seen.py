"""What was on a sender's screen, in a few characters. Every write is held to the parts of it that it depends on."""

from collections.abc import Iterable
from typing import Literal, NamedTuple
from zlib import crc32

from ..games import GAMES
from ..games.codec import parse_options
from .info import TableInfo
from .refusals import Dispute

Subject = Literal["stage", "log", "people", "game", "options", "first", "dispute"]
_CHECKSUMMED: tuple[Subject, ...] = ("stage", "people", "game", "options", "first", "dispute")


class Seen(NamedTuple):
    game: int  # The number of the game on the screen or, in the lobby, of the last one started.
    version: int  # How many entries its log had.
    checksums: str = ""

    @classmethod
    def of(cls, info: TableInfo, version: int, dispute: Dispute | None) -> "Seen":
        last = info.games[-1] if info.games else None
        set_up = info.plan or info.games[-1]
        facts: dict[Subject, object] = {
            # By more than its number, which a game that is taken back hands on.
            "stage": (info.plan is None, last and (last.number, last.game, last.players, last.first, last.options)),
            "people": info.playing,
            "game": set_up.game,
            "options": parse_options(GAMES[set_up.game], set_up.options),
            "first": info.first if info.plan else set_up.first,
            "dispute": dispute and dispute.moves,
        }
        checksums = (f"{crc32(repr(facts[subject]).encode()) & 0xFFFFFF:x}" for subject in _CHECKSUMMED)
        return cls(info.games_started if info.plan else info.games[-1].number, version, ".".join(checksums))

    def first_change(self, now: "Seen", subjects: Iterable[Subject]) -> Subject | None:
        pairs = zip(_CHECKSUMMED, self.checksums.split("."), now.checksums.split("."), strict=False)
        changed = {subject for subject, then, since in pairs if then and then != since}
        if self.game != now.game:
            changed.add("stage")
        if self.version != now.version:
            changed.add("log")
        return next((subject for subject in subjects if subject in changed), None)
