"""JSON as ordinary editors save it."""

import json
import re

from ..games.interface import Malformed
from .limits import RECORD_BYTES, RECORD_DEPTH

# The closing quote is optional so that a string cut short is passed over once, not retried.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[\[\]{}]', re.DOTALL)
# Western European text read as Shift_JIS: an accented letter swallows the next one and becomes a rare kanji.
_SWALLOWED_LETTER = re.compile(rb"[A-Za-z][\xe0-\xfc][a-z]|\"[\xc0-\xdd][a-z]{2}")


def load_json(data: bytes) -> object:
    if len(data) > RECORD_BYTES:
        raise Malformed("record.too_big", n=RECORD_BYTES // 1_000_000)
    text = _decode(data).lstrip("\ufeff")
    if not text.strip():
        raise Malformed("record.empty")
    _check_depth(text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Malformed("record.not_json", line=_line_at(text, error.pos)) from error
    except ValueError as error:  # A number with thousands of digits.
        raise Malformed("record.not_a_record") from error


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "ignore")
        unreadable = Malformed("record.encoding", line=_line_at(before, len(before)))
    # A file that has already shown itself to be Unicode is damaged, not Shift_JIS.
    if encoding != "utf-8" or re.search("[ぁ-ヿ]", before) or _SWALLOWED_LETTER.search(data):
        raise unreadable
    try:
        return data.decode("cp932")
    except UnicodeDecodeError:
        raise unreadable from None


def _check_depth(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        first = text[token.start()]
        depth += (first in "[{") - (first in "]}")
        if depth > RECORD_DEPTH:
            raise Malformed("record.too_deep", line=_line_at(text, token.start()), n=RECORD_DEPTH)


def _line_at(text: str, position: int) -> int:
    before = text[:position]
    return before.count("\n") + before.count("\r") - before.count("\r\n") + 1
