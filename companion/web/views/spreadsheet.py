"""CSV files that a spreadsheet opens safely, Japanese Excel included."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from ...tables.names import is_control

_FORMULA = r"[=+\-−@].*"
_CONSTANT = r"true|false|#(?:n/a|(?:null|div/0|value|ref|num)!|name\?)"
_MONTH = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember|t)?|oct(?:ober)?"
    r"|(?:nov|dec)(?:ember)?"
)
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|[月火水木金土日]曜"
_ERA = r"明治|大正|昭和|平成|令和"
_ERA_INITIAL = r"^[mtshr明大昭平令](?=\.?(?:\d+|元)[./年-])"  # R6.5.1
_AFTER_A_NUMBER = r"(?<=\d)(?:st|nd|rd|th|[et](?=[+-]?\d)|z)|(?<=[\d\s])[ap]\.?m?"
_MARK = r"午前|午後|[ap]m|[\d\s.,:/'%()$¥€£円+\-−年月日時分秒元火水木金土]"
# A digit, with nothing beside it that could not be part of a number, a date or a time.
_FIGURES = rf"(?=.*\d)(?:{_MONTH}|{_WEEKDAY}|{_ERA}|{_ERA_INITIAL}|{_AFTER_A_NUMBER}|{_MARK})++"
_KANJI_DATE = rf"(?:{_ERA}|午前|午後)?(?:[〇一二三四五六七八九十千元]+[年月日時分秒]){{2,}}"
_NOT_READ_AS_TEXT = re.compile(f"{_FORMULA}|{_CONSTANT}|{_FIGURES}|{_KANJI_DATE}", re.IGNORECASE | re.DOTALL)


def as_text(typed: str) -> str:
    """A name or note, as a cell that a spreadsheet will not run, or turn into a number, date or time."""
    text = "".join(" " if is_control(char) else char for char in typed)
    return f"'{text}" if _NOT_READ_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", text).strip()) else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    csv.writer(sheet := io.StringIO()).writerows(rows)
    # Without the byte order mark, Japanese Excel reads the file as Shift_JIS.
    return sheet.getvalue().encode("utf-8-sig")
