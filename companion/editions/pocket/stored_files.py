"""The few files that the browser stores for us."""

import hashlib
from typing import NamedTuple

BLOCK = 16384  # A move changes a few of these, however long the history.

Block = tuple[str, int, bytes]  # A file's name, the block's number, and its bytes: none if it is to be deleted.


def fingerprint(database: bytes) -> str:
    """Past the header, which changes whenever the file is opened."""
    return hashlib.sha256(database[100:]).hexdigest()


class StoredFiles(NamedTuple):
    """Phones hold their files under these names, so none may be renamed."""

    database: bytes = b""
    voice: bytes = b""  # Empty until one is chosen.
    replaced: bytes = b""  # The database that a restore set aside.
    backed_up: bytes = b""  # The database's `progress_mark` when it was last saved to a file, or came from one.

    def swapped_back(self) -> "StoredFiles":
        return self._replace(database=self.replaced, replaced=self.database, backed_up=b"")

    def blocks_changed_since(self, before: "StoredFiles") -> list[Block]:
        return [
            (name, start // BLOCK, new[start : start + BLOCK])
            for name, old, new in zip(self._fields, before, self, strict=True)
            if old is not new
            for start in range(0, max(len(old), len(new)), BLOCK)
            if old[start : start + BLOCK] != new[start : start + BLOCK]
        ]
