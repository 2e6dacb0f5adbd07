"""People's names: which are acceptable, and when two are the same."""

import unicodedata

from ..games.interface import Malformed
from .limits import NAME_LENGTH

# These would reorder the sentence around the name.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def name_key(name: str) -> str:
    """Equal for names that differ only in case, width or spacing."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())


def is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_CONTROLS


def checked_name(typed: str) -> str:
    """The name as it will be shown, or Malformed."""
    name = unicodedata.normalize("NFC", typed)
    if len(name) > NAME_LENGTH:
        raise Malformed("name.too_long", n=NAME_LENGTH)
    if all(char.isspace() or unicodedata.category(char) == "Cf" for char in name):
        raise Malformed("name.empty")
    if any(is_control(char) and char != "\t" for char in name):
        raise Malformed("name.control")
    return name
