"""CSV files that a spreadsheet opens safely, Japanese Excel included."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from ...tables.names import is_control

# What a spreadsheet would run as a formula, or turn into a number, date or truth value.
_NOT_READ_AS_TEXT = re.compile(r"[=+\-−@]|[\d\s.,:/%e()$¥-]*\d[\s.%)]*$|(true|false)$", re.IGNORECASE)


def as_text(typed: str) -> str:
    """A name or note, as a cell that stays text."""
    text = "".join(" " if is_control(char) else char for char in typed)
    return f"'{text}" if _NOT_READ_AS_TEXT.match(unicodedata.normalize("NFKC", text).strip()) else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    csv.writer(sheet := io.StringIO()).writerows(rows)
    # Without the byte order mark, Japanese Excel reads the file as Shift_JIS.
    return sheet.getvalue().encode("utf-8-sig")
