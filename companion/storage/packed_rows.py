"""The entries of a long import, compressed. As plain rows they would take ten times the room of the record itself."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import MsgspecError, json

from .database import FILE_NAME, StorageError
from .stored_log import Row

ROWS_IN_A_PACK = 200


class Pack(NamedTuple):
    version: int  # Of its first row.
    rows: bytes


def packed(rows: Iterable[Row]) -> list[Row | Pack]:
    """The last row always stays plain, so a log's length and time are found in the same way for every game."""
    packs: list[Pack] = []
    plain: list[Row] = []
    for row in rows:
        if len(plain) == ROWS_IN_A_PACK:
            packs.append(Pack(plain[0].version, zlib.compress(json.encode(plain))))
            plain = []
        plain.append(row)
    return [*packs, *plain]


class Unpacked:
    """A log's rows, which can be gone through more than once. Only one pack is open at a time."""

    def __init__(self, stored: Sequence[Row | Pack]) -> None:
        self._stored = stored

    def __iter__(self) -> Iterator[Row]:
        for each in self._stored:
            yield from _rows_in(each) if isinstance(each, Pack) else [each]


def _rows_in(pack: Pack) -> list[Row]:
    try:
        return json.decode(zlib.decompress(pack.rows), type=list[Row])
    except (zlib.error, MsgspecError) as error:
        raise StorageError("storage.damaged", file=FILE_NAME) from error
