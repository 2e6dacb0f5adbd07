"""JSON as ordinary editors save it."""

import json
import re
import sys
from itertools import accumulate

from ..games.interface import Malformed
from .limits import RECORD_BYTES, RECORD_DEPTH

# The closing quote is optional so that a string cut short is passed over once, not retried.
_STRING = r'"(?:[^"\\]++|\\[\s\S]?)*+"?'
_TOKEN = re.compile(rf"(?P<string>{_STRING})(?P<is_key>\s*:)?|(?P<digits>\d+)|[\[\]{{}}]")
_ALL_BUT_BRACKETS = re.compile(rf'(?:{_STRING}|[^"\[\]{{}}]++)++')
_DEEPER = {"[": 1, "{": 1, "]": -1, "}": -1}
# Western European text read as Shift_JIS: an accented letter swallows the next one and becomes a rare kanji.
_SWALLOWED_LETTER = re.compile(rb"[A-Za-z][\xe0-\xfc][a-z]|\"[\xc0-\xdd][a-z]{2}")
_TWO_BYTE_CHARACTER = re.compile(rb"[\x81-\x9f].|([\xe0-\xfc].)", re.DOTALL)


def load_json(data: bytes) -> object:
    if len(data) > RECORD_BYTES:
        raise Malformed("record.too_big", n=RECORD_BYTES // 1_000_000)
    text = _decode(data).lstrip("\ufeff")
    if not text.strip():
        raise Malformed("record.empty")
    depths = accumulate(map(_DEEPER.__getitem__, _ALL_BUT_BRACKETS.sub("", text)))
    if RECORD_DEPTH + 1 in depths:
        raise _first_fault(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        # A comma after the last item is noticed only at the bracket, which is often a line further on.
        before = text[: error.pos].rstrip()
        extra_comma = before.endswith(",") and text.startswith(("]", "}"), error.pos)
        raise Malformed("record.not_json", line=_line_at(text, len(before) if extra_comma else error.pos)) from error
    except ValueError as error:
        raise _first_fault(text) from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON would keep the last of two values without a word."""
    if len(unique := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return unique


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "ignore")
        unreadable = Malformed("record.encoding", line=_line_at(before, len(before)))
    # The second byte of an everyday kana or kanji can look like a letter too, so those are set aside.
    western = _SWALLOWED_LETTER.search(_TWO_BYTE_CHARACTER.sub(lambda char: char[1] or b" ", data))
    # A file that has already shown itself to be Unicode is damaged, not Shift_JIS.
    if encoding != "utf-8" or re.search("[ぁ-ヿ]", before) or western:
        raise unreadable
    try:
        return data.decode("cp932")
    except UnicodeDecodeError:
        raise unreadable from None


def _first_fault(text: str) -> Malformed:
    """Find the line of what the parser cannot place: deep nesting, a repeated key, thousands of digits."""
    keys_by_depth: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        fault = None
        if token[0] in "[{":
            keys_by_depth.append(set())
            if len(keys_by_depth) > RECORD_DEPTH:
                fault = Malformed("record.too_deep", n=RECORD_DEPTH)
        elif token[0] in "]}":
            del keys_by_depth[-1:]
        elif token["is_key"] and keys_by_depth:
            key = _unquoted(token["string"])
            if key in keys_by_depth[-1]:
                fault = Malformed("record.twice", field=key[:40])
            keys_by_depth[-1].add(key)
        elif len(token["digits"] or "") > sys.int_info.str_digits_check_threshold:
            fault = Malformed("record.long_number")
        if fault:
            return Malformed(fault.key, line=_line_at(text, token.start()), **fault.facts)
    return Malformed("record.not_a_record")


def _unquoted(string: str) -> str:
    try:
        return str(json.loads(string))
    except ValueError:
        return string


def _line_at(text: str, position: int) -> int:
    before = text[:position]
    return before.count("\n") + before.count("\r") - before.count("\r\n") + 1
