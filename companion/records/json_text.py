"""JSON as ordinary editors save it, refused with the line of the fault.

Python's parser does the reading. It cannot say where a key is repeated or a number is too long, and deep nesting
would exhaust its stack, so this module looks for those three itself.
"""

import json
import re
import sys
from itertools import accumulate

from ..games.interface import Malformed
from ..tables.limits import RECORD_BYTES, RECORD_DEPTH
from .encodings import decode, line_at

# A JSON string. The closing quote is optional so that a string cut short is passed over once, not retried.
_STRING = r'"(?:[^"\\]++|\\[\s\S]?)*+"?'
# What `_first_fault` steps through: a string (and whether a colon makes it a key), a number's digits, or a bracket.
_TOKEN = re.compile(rf"(?P<string>{_STRING})(?P<is_key>\s*:)?|(?P<digits>\d+)|[\[\]{{}}]")
# Strings go whole, so that a bracket inside one is not counted.
_ALL_BUT_BRACKETS = re.compile(rf'(?:{_STRING}|[^"\[\]{{}}]++)++')
_DEEPER = {"[": 1, "{": 1, "]": -1, "}": -1}


def load_json(data: bytes) -> object:
    if len(data) > RECORD_BYTES:
        raise Malformed("record.too_big", n=RECORD_BYTES // 1_000_000)
    text = decode(data).lstrip("\ufeff")
    if not text.strip():
        raise Malformed("record.empty")
    if _is_too_deep(text):
        raise _first_fault(text)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        # A comma after the last item is noticed only at the bracket, which is often a line further on.
        before = text[: error.pos].rstrip()
        extra_comma = before.endswith(",") and text.startswith(("]", "}"), error.pos)
        raise Malformed("record.not_json", line=line_at(text, len(before) if extra_comma else error.pos)) from error
    except ValueError as error:
        raise _first_fault(text) from error


def _is_too_deep(text: str) -> bool:
    """A running count of open brackets. It makes no call of ours for each one, as a file may hold millions."""
    brackets = _ALL_BUT_BRACKETS.sub("", text)
    return RECORD_DEPTH + 1 in accumulate(map(_DEEPER.__getitem__, brackets))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON would keep the last of two values without a word."""
    if len(unique := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return unique


def _first_fault(text: str) -> Malformed:
    """Find the line of what the parser cannot place: deep nesting, a repeated key, thousands of digits."""
    keys_by_depth: list[set[str]] = []  # For each open bracket, the keys met inside it so far.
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
            return Malformed(fault.key, line=line_at(text, token.start()), **fault.facts)
    return Malformed("record.not_a_record")


def _unquoted(string: str) -> str:
    try:
        return str(json.loads(string))
    except ValueError:
        return string
