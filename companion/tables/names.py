"""People's names: which are acceptable, when two are the same, and their order."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ..games.interface import Malformed
from .limits import NAME_LENGTH

# Composing shrinks no character from more parts than this. Normalising a long run of marks takes seconds.
LONGEST_SPELLING = 4 * NAME_LENGTH
# These would reorder the sentence around the name.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Unicode's default-ignorable characters, and the blank Braille cell.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# The tags after a black flag say whose flag it is.
_FLAG_TAGS = re.compile("(?<=\U0001f3f4)[\U000e0030-\U000e007a]+(?=\U000e007f)")
_MOST_MARKS = 4  # On one letter. More would be drawn over the lines above and below.


def name_key(name: str) -> str:
    """Equal for names that differ only in case, width or spacing."""
    if len(name) > LONGEST_SPELLING:
        return name
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())


@lru_cache(maxsize=8192)  # A league puts the same names in order after every game.
def name_order(name: str) -> tuple[str, str]:
    """As in a dictionary: letters whatever their case or accents, and kana in gojūon order in either script."""
    plain = ""
    for char in unicodedata.normalize("NFKD", key := name_key(name)):
        called = unicodedata.name(char, "")
        if char == "ー" and plain and (kana := re.fullmatch("HIRAGANA LETTER .?(.)", unicodedata.name(plain[-1], ""))):
            plain += unicodedata.lookup(f"HIRAGANA LETTER {kana[1]}")  # It lengthens the vowel before it.
        elif "ぁ" <= char <= "ヶ" and (kana := re.fullmatch(r"\w+ LETTER (?:SMALL )?(..?)", called)):
            plain += unicodedata.lookup(f"HIRAGANA LETTER {kana[1]}")
        elif latin := re.fullmatch(r"LATIN SMALL \w+ (?:DOTLESS )?(..?)(?: WITH .*)?", called):
            plain += latin[1].lower()
        elif not unicodedata.combining(char):
            plain += char
    return plain, key


def is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_CONTROLS


def checked_name(typed: str) -> str:
    """The name as it will be shown, or Malformed. Whatever an earlier release stored or exported passes."""
    if len(typed) > LONGEST_SPELLING or len(name := unicodedata.normalize("NFC", typed)) > NAME_LENGTH:
        raise Malformed("name.too_long", n=NAME_LENGTH)
    if all(char.isspace() or unicodedata.category(char) == "Cf" for char in name):
        raise Malformed("name.empty")
    if any(is_control(char) and char != "\t" for char in name):
        raise Malformed("name.control")
    return name


def new_name(typed: str, others: Iterable[str] = ()) -> str:
    """A name typed today must also be visible, and not pass for another. An equal `name_key` is left to the caller."""
    name = checked_name(typed.strip())
    kinds = "".join(unicodedata.category(char)[0] for char in _seen(name))
    if not kinds.strip("MZC"):
        raise Malformed("name.empty")
    if "M" * (_MOST_MARKS + 1) in kinds or "\u2028" in name or "\u2029" in name:
        raise Malformed("name.control")
    for other in others:
        if name_key(other) != name_key(name) and look_alike(name, other):
            raise Malformed("name.looks_like", name=other)
    return name


def look_alike(one: str, other: str) -> bool:
    """Whether they differ only in what cannot be seen, or in letters such as Latin B and Cyrillic В."""
    one, other = _seen(one), _seen(other)
    return name_key(one) == name_key(other) or (len(one) == len(other) and all(map(_same_shape, one, other)))


def _seen(name: str) -> str:
    spelled = _FLAG_TAGS.sub(lambda tags: "".join(chr(ord(tag) & 0x7F) for tag in tags[0]), name)
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", spelled)).split())


def _same_shape(one: str, other: str) -> bool:
    if one.casefold() == other.casefold():
        return True
    # People tell Ian from Lan, and Al from A1.
    return not (one + other).isascii() and not _shapes(one).isdisjoint(_shapes(other))


def _shapes(letter: str) -> frozenset[str]:
    # Unicode's table takes a moment to load, and most tables never need it.
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    # It wraps right-to-left letters in direction marks.
    alike = confusables_data.get(letter) or confusables_data.get(f"\u200e{letter}\u200e", ())
    return frozenset([letter, *(each["c"].strip("\u200e") for each in alike)])
