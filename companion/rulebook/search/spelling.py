"""One spelling for the many ways of typing the same thing."""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import cache

from . import sources

_ROWS = {
    "": "あいうえお", "k": "かきくけこ", "g": "がぎぐげご", "s": "さしすせそ", "z": "ざじずぜぞ", "t": "たちつてと",
    "d": "だぢづでど", "n": "なにぬねの", "h": "はひふへほ", "b": "ばびぶべぼ", "p": "ぱぴぷぺぽ", "m": "まみむめも",
    "r": "らりるれろ", "y": "や-ゆ-よ", "w": "わ---を",
}  # fmt: skip
_PLAIN = {
    consonant + vowel: kana
    for consonant, row in _ROWS.items()
    for vowel, kana in zip("aiueo", row, strict=True)
    if kana != "-"
}
_GLIDES = {"sh": "し", "ch": "ち", "j": "じ", "jy": "じ"} | {f"{c}y": _PLAIN[f"{c}i"] for c in "kgsztnhbpmr"}
_SYLLABLES = (
    _PLAIN
    | {
        start + vowel: kana + small
        for start, kana in _GLIDES.items()
        for vowel, small in zip("aiueo", ("ゃ", "", "ゅ", "え", "ょ"), strict=True)
    }
    | {"tsu": "つ", "fu": "ふ", "fa": "ふあ", "fi": "ふい", "fe": "ふえ", "fo": "ふお", "-": "ー"}
)
_SYLLABLE = re.compile(
    "|".join(sorted(_SYLLABLES, key=len, reverse=True))
    + r"|(?P<n>nn(?![aiueoy])|n|m(?=[bp]))|(?P<stop>([a-z])(?=\3)|t(?=ch))"
)
_PARTICLES = {"wa": "は", "o": "を"}

HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_FOLDS = (
    HIRAGANA
    | str.maketrans("ぁぃぅぇぉァィゥェォぢづヂヅ", "あいうえおあいうえおじずじず")
    | str.maketrans({"ā": "aa", "ī": "ii", "ū": "uu", "ē": "ee", "ō": "ou", "'": "", "’": ""})
)
_LENGTHENED = {kana: "あいうえう"["aiueo".index(roman[-1])] for roman, kana in _PLAIN.items()} | dict(
    zip("ゃゅょ", "あうう", strict=True)
)
_MARKUP = re.compile(r"<(script|style)\b.*?</\1>|</?[a-z][^<>]*>|https?://\S+", re.DOTALL)
_LONG_VOWEL = re.compile(r"([ぁ-ゖ])[ー〜~-]+")
_UNIT = re.compile(r"[a-z]+|[0-9]+|[^\W_]|#")
_LONGEST_READ = 3  # The longest spelling in readings.txt.
# Their stems are other words that matter.
_WHOLE_WORDS = frozenset(
    {"setting", "settings", "missing", "evening", "handed", "opening", "boxing", "owing", "winning"}
)
_LATIN = re.compile(r"[a-z][a-z-]*")


def fold(text: str) -> str:
    """Lower case and hiragana, in one width, without markup."""
    if "&" in text:
        from html import unescape  # Slow to import, and seldom needed.

        text = unescape(text)
    text = unicodedata.normalize("NFKC", text).lower()
    return _spell_long_vowels(_MARKUP.sub(" ", text).translate(_FOLDS))


def units(folded: str) -> list[str]:
    """Latin words, whole numbers and single Japanese characters, since Japanese has no spaces."""
    return [unit for unit in _UNIT.findall(folded) if unit[0].isascii() or "ぁ" <= unit <= "ゖ" or is_kanji(unit)]


def is_word(unit: str) -> bool:
    return "a" <= unit[0] <= "z"


def is_kanji(unit: str) -> bool:
    return "一" <= unit <= "鿿" or unit == "々"


def in_kana(folded: str) -> str:
    """The text as someone who writes no kanji would have typed it."""
    readings, kana, at = _readings(), "", 0
    while at < len(folded):
        pieces = (folded[at : at + length] for length in range(_LONGEST_READ, 1, -1))
        piece = next(filter(readings.__contains__, pieces), folded[at])
        kana += readings.get(piece, piece)
        at += len(piece)
    return kana


def without_romaji(folded: str, english: Container[str]) -> str:
    """Romaji turned to kana. Many words ("made", "are") could be either, so the whole question decides."""
    words = _LATIN.findall(folded)
    if not words:
        return folded
    romaji = sum(len(word) for word in words if stem(word) not in english and _from_romaji(word))
    if romaji <= sum(len(word) for word in words if stem(word) in english and not _from_romaji(word)):
        return folded
    return _LATIN.sub(lambda match: _from_romaji(match[0]) or match[0], folded)


def stem(word: str) -> str:
    """Enough to make "swaps", "swapped" and "swapping" one word."""
    if len(word) <= 3 or not is_word(word) or word in _WHOLE_WORDS:
        return word
    word = re.sub(r"(?<=..)ie[sd]$", "y", word)
    word = re.sub(r"(?<![sui])s$", "", word)
    word = re.sub(r"^([^aeiou][aeiou][^aeiouwxy])(ing|ed)$", r"\1e", word)
    # A short word keeps its "e", or "note" would be "not".
    word = re.sub(r"(?<=...)(ing|(?<!e)ed)$|(?<=....)e$", "", word)
    return re.sub(r"(?<=.)([bdgmnprt])\1$", r"\1", word)


def slips(kana: str) -> set[str]:
    """The word with two neighbours swapped, or with one voicing mark added or lost."""
    found = {kana[:at] + kana[at + 1] + kana[at] + kana[at + 2 :] for at in range(len(kana) - 1)}
    for at, char in enumerate(kana):
        bare = unicodedata.normalize("NFD", char)[0]
        for mark in ("", "\u3099", "\u309a"):
            if len(other := unicodedata.normalize("NFC", bare + mark)) == 1:
                found.add(kana[:at] + fold(other) + kana[at + 1 :])
    return found


def mended(word: str, words: Iterable[str]) -> str | None:
    """The one of `words` that is a slip of one letter away."""
    if not 4 <= len(word) <= 20:
        return None
    alike = (near for near in words if near[0] == word[0] and len(near) >= 4 and abs(len(near) - len(word)) <= 1)
    # Short words have too many real neighbours to allow more than swapped or dropped letters.
    by_shortening = {
        short: near for near in alike if len(word) > 5 or set(word) <= set(near) for short in _shortened(near)
    }
    return next(filter(None, map(by_shortening.get, _shortened(word))), None)


def _shortened(word: str) -> list[str]:
    return [word, *(word[:at] + word[at + 1 :] for at in range(len(word)))]


def _spell_long_vowels(text: str) -> str:
    return _LONG_VOWEL.sub(lambda match: match[1] + _LENGTHENED.get(match[1], ""), text)


def _from_romaji(word: str) -> str | None:
    def kana(match: re.Match[str]) -> str:
        return "ん" if match["n"] else "っ" if match["stop"] else _SYLLABLES[match[0]]

    text = _PARTICLES.get(word) or _SYLLABLE.sub(kana, word)
    return None if _LATIN.search(text) else fold(text)


@cache
def _readings() -> dict[str, str]:
    return {kanji: kana.translate(_FOLDS) for kanji, kana in sources.readings().items()}
