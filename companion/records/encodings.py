"""From a file's bytes to its text: Unicode in any of its forms, or the Shift_JIS that older Japanese editors save."""

import json
import re

from ..games.interface import Malformed

_KANA = re.compile("[ぁ-ヿ]")
# In Shift_JIS these bytes begin a two-byte character. The first range holds the everyday ones, the second rare kanji.
_TWO_BYTE_CHARACTER = re.compile(rb"[\x81-\x9f].|(?P<rare>[\xe0-\xfc].)", re.DOTALL)
# An accented letter of Windows-1252 among plain ones, as in `Renée` or `"Émile`.
_ACCENT_IN_A_WORD = re.compile(rb"[A-Za-z][\xe0-\xfc][a-z]|\"[\xc0-\xdd][a-z]{2}")


def decode(data: bytes) -> str:
    """Raises Malformed rather than guess, since a wrong guess would garble a name without a word."""
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        readable = data[: error.start].decode(encoding, "ignore")
    unreadable = Malformed("record.encoding", line=line_at(readable, len(readable)))
    # A file that has already shown itself to be Unicode is damaged, not Shift_JIS.
    if encoding != "utf-8" or _KANA.search(readable) or _looks_western(data):
        raise unreadable
    try:
        return data.decode("cp932")
    except UnicodeDecodeError:
        raise unreadable from None


def _looks_western(data: bytes) -> bool:
    """Western European text often decodes as Shift_JIS: each accent swallows the next letter and becomes a kanji."""
    # The second byte of an everyday kana or kanji can look like a letter too, so those are blanked out first.
    without_japanese = _TWO_BYTE_CHARACTER.sub(lambda character: character["rare"] or b" ", data)
    return bool(_ACCENT_IN_A_WORD.search(without_japanese))


def line_at(text: str, position: int) -> int:
    """Counted from 1, with any of the three line endings."""
    before = text[:position]
    return before.count("\n") + before.count("\r") - before.count("\r\n") + 1
