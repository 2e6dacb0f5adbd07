"""Finding some of a group's regulars without reading the rest. A café has thousands."""

import json
from collections import Counter
from collections.abc import Collection

from ..groups.roster import Regular
from ..tables.names import name_key
from .database import DatabaseFile

_PRESENT = "group_id = :group AND gone = 0"
_MATCHING = f"{_PRESENT} AND instr(name_key, :typed)"
# A larger group offers the people in its latest games, and its newest.
ALL_OFFERED, LATEST_PLACINGS, NEWEST = 200, 200, 20


class StoredRegulars:
    """Every list is in the order that they came."""

    def __init__(self, file: DatabaseFile, group_id: str) -> None:
        self._file = file
        self._group_id = group_id

    def _read(self, where: str, most: int = -1, skip: int = 0, **named: object) -> list[Regular]:
        sql = f"SELECT {', '.join(Regular._fields)} FROM regulars WHERE {where} ORDER BY rowid LIMIT :most OFFSET :skip"
        return list(map(Regular._make, self._file.rows(sql, group=self._group_id, most=most, skip=skip, **named)))

    def everyone(self) -> list[Regular]:
        return self._read("group_id = :group")

    def with_ids(self, ids: Collection[str]) -> list[Regular]:
        # A plus sign keeps SQLite from using that column's index.
        return self._read("id IN (SELECT value FROM json_each(:ids)) AND +group_id = :group", ids=json.dumps([*ids]))

    def with_name_key(self, key: str) -> list[Regular]:
        return self._read("group_id = :group AND name_key = :key", key=key)

    def faces(self) -> Counter[int]:
        sql = f"SELECT face, count(*) FROM regulars WHERE {_PRESENT} GROUP BY face"
        return Counter(dict(self._file.rows(sql, group=self._group_id)))

    def count(self, typed: str = "") -> int:
        """Of those who are present, and have this in their name."""
        sql = f"SELECT count(*) FROM regulars WHERE {_MATCHING}"
        sql = sql if typed else "SELECT people FROM groups WHERE id = :group"
        return int(self._file.value(sql, group=self._group_id, typed=name_key(typed)) or 0)

    def count_before(self, regular_id: str | None) -> int:
        """Of those who are present. Everyone comes before someone unknown."""
        sql = f"""SELECT count(*) FROM regulars WHERE {_PRESENT}
            AND coalesce(rowid < (SELECT rowid FROM regulars WHERE id = :id), 1)"""
        return int(self._file.value(sql, group=self._group_id, id=regular_id))

    def listed(self, typed: str, most: int, skip: int) -> list[Regular]:
        """Some of those whom `count` counts."""
        return self._read(_MATCHING if typed else _PRESENT, most, skip, typed=name_key(typed))

    def offered(self) -> list[Regular]:
        """For picking who came. Anyone else is found by typing their name."""
        if self.count() <= ALL_OFFERED:
            return self._read(_PRESENT)
        played = f"""SELECT regular FROM plays CROSS JOIN placings ON play = id WHERE plays.group_id = :group
            ORDER BY started DESC LIMIT {LATEST_PLACINGS}"""
        newest = f"SELECT id FROM regulars WHERE {_PRESENT} ORDER BY rowid DESC LIMIT {NEWEST}"
        return self._read(f"id IN (SELECT * FROM ({played}) UNION SELECT * FROM ({newest})) AND NOT gone")
