"""JSON as ordinary editors save it, refused with the line of the fault where the parser gives one."""

import json
import re
from itertools import accumulate

from ..games.interface import Malformed
from ..tables.limits import RECORD_BYTES, RECORD_DEPTH

# Strings go whole, so that a bracket inside one is not counted. One that is cut short runs to the end.
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\[\s\S]?)*+"?|[^"\[\]{}]++)++')
_DEEPER = {"[": 1, "{": 1, "]": -1, "}": -1}


def load_json(data: bytes) -> object:
    if len(data) > RECORD_BYTES:
        raise Malformed("record.too_big", n=RECORD_BYTES // 1_000_000)
    try:
        text = data.decode(json.detect_encoding(data))
        _refuse_deep_nesting(text)
        return json.loads(text, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        readable = error.object[: error.start].decode(error.encoding, "ignore")
        raise Malformed("record.encoding", line=_last_line(readable)) from error
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise Malformed("record.empty") from error
        raise Malformed("record.not_json", line=_last_line(error.doc[: error.pos])) from error
    except ValueError as error:
        raise Malformed("record.long_number") from error


def _refuse_deep_nesting(text: str) -> None:
    """On a phone, the parser overflows the browser's stack before it reaches its own limit, and Python dies."""
    if RECORD_DEPTH + 1 in accumulate(map(_DEEPER.__getitem__, _ALL_BUT_BRACKETS.sub("", text))):
        raise Malformed("record.too_deep", n=RECORD_DEPTH)


def _last_line(text: str) -> int:
    return len(re.findall(r"\r\n?|\n", text)) + 1


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON would keep the last of two values without a word."""
    unique: dict[str, object] = {}
    for key, value in pairs:
        if key in unique:
            raise Malformed("record.twice", field=key[:40])
        unique[key] = value
    return unique
