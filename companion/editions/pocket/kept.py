"""The few files that the browser stores for us."""

import hashlib
from typing import NamedTuple

BLOCK = 16384  # A move changes a few of these, however long the history.

Block = tuple[str, int, bytes]  # A file's name, the block's number, and its bytes: none if it is to be deleted.


def fingerprint(database: bytes) -> str:
    """Past the header, which changes whenever the file is opened."""
    return hashlib.sha256(database[100:]).hexdigest()


class Kept(NamedTuple):
    database: bytes = b""
    voice: bytes = b""  # Empty until one is chosen.
    replaced: bytes = b""  # The database that a restore put aside.
    restored: bytes = b""  # The fingerprint of the backup that took its place.

    def restoring(self, backup: bytes) -> "Kept":
        """Trying one backup after another still keeps the games that were here before the first."""
        untouched = self.restored.decode() == fingerprint(self.database)
        replaced = self.replaced if untouched else self.database
        return self._replace(database=backup, replaced=replaced, restored=fingerprint(backup).encode())

    def swapped_back(self) -> "Kept":
        return self._replace(database=self.replaced, replaced=self.database, restored=b"")

    def blocks_changed_since(self, before: "Kept") -> list[Block]:
        return [
            (name, start // BLOCK, new[start : start + BLOCK])
            for name, old, new in zip(self._fields, before, self, strict=True)
            if old is not new
            for start in range(0, max(len(old), len(new)), BLOCK)
            if old[start : start + BLOCK] != new[start : start + BLOCK]
        ]
