"""Names cut so that they fit a seat, or an instruction for several people fits a phone's screen."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, takewhile

from ..games.interface import Player

COLUMNS = 14


def _letters(text: str) -> list[str]:
    """As a reader counts them: a flag, or a letter with its accents, is one."""
    if text.isascii():
        return list(text)
    from grapheme import graphemes  # type: ignore[import-untyped]

    return list(graphemes(text))


def _columns(letter: str) -> int:
    is_emoji = "\ufe0f" in letter or "\U0001f1e6" <= letter[0] <= "\U0001f1ff"
    return 1 + (is_emoji or unicodedata.east_asian_width(letter[0]) in "WF")


def width(text: str) -> int:
    """In columns, of which a Japanese letter takes two."""
    return sum(map(_columns, text))


def _start(letters: Sequence[str], columns: int) -> str:
    fitting = sum(total <= columns for total in accumulate(map(_columns, letters)))
    return "".join(letters[:fitting]).strip()


def _cut(letters: Sequence[str], columns: int) -> str:
    return "".join(letters) if sum(map(_columns, letters)) <= columns else _start(letters, columns - 2) + "…"


def _told_apart(letters: list[str], rivals: list[list[str]], columns: int) -> str:
    """Its beginning, and then the part where it differs from the rival most like it."""

    def shared(rival: list[str]) -> int:
        return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(letters, rival, strict=False))))

    differs = max(map(shared, rivals))
    room = max(2, (columns - 1) // 2)
    # From the start of that word, if the difference then still shows.
    word = next((n + 1 for n in reversed(range(differs)) if letters[n] in " -・\u3000"), 0)
    begin = word if width("".join(letters[word : differs + 1])) <= room else differs
    tail = _start(letters[begin:], room)
    return f"{_start(letters, columns - 1 - width(tail))}…{tail}"


def _shortened(names: tuple[str, ...], columns: int) -> list[str]:
    spelled = [_letters(name) for name in names]
    cuts = [_cut(letters, columns) for letters in spelled]
    short = []
    for n, (letters, cut) in enumerate(zip(spelled, cuts, strict=True)):
        rivals = [spelled[other] for other in range(len(names)) if other != n and cuts[other] == cut]
        short.append(_told_apart(letters, rivals, columns) if rivals and cut != names[n] else cut)
    while True:
        uses = Counter(short)
        clashing = [n for n in range(len(names)) if uses[short[n]] > 1 and short[n] != names[n]]
        if not clashing:
            return short
        for n in clashing:
            # As a last resort they are numbered, in an order that a change of seats leaves alone.
            number = str(sorted(names).index(names[n]) + 1)
            numbered = f"{_start(spelled[n], columns - 1 - len(number))}…{number}"
            short[n] = names[n] if short[n] == numbered else numbered


def shortened(names: Mapping[Player, str], columns: int = COLUMNS) -> Mapping[Player, str]:
    """No two read the same."""
    return dict(zip(names, _shortened(tuple(names.values()), columns), strict=True))
