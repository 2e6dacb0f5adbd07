"""What a sender saw of a table, in a few characters. It does for the rest what a version does for the log."""

from typing import Literal, get_args
from zlib import crc32

from ..games import GAMES
from ..games.codec import parse_options
from .info import TableInfo
from .refusals import Dispute

Subject = Literal["stage", "people", "game", "options", "first", "dispute"]
SUBJECTS: tuple[Subject, ...] = get_args(Subject)


def fingerprint(info: TableInfo, dispute: Dispute | None) -> str:
    """One checksum for each subject, so that a write is held up only by a change that bears on it."""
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
    return ".".join(f"{crc32(repr(facts[subject]).encode()) & 0xFFFFFF:x}" for subject in SUBJECTS)


def changed(seen: str, now: str, subjects: tuple[Subject, ...]) -> Subject | None:
    """The first of these that differs between two fingerprints. A post that sends none is held to nothing."""
    if seen in ("", now):
        return None
    differs = {
        name for name, then, since in zip(SUBJECTS, seen.split("."), now.split("."), strict=False) if then != since
    }
    return next((subject for subject in subjects if subject in differs), None)
