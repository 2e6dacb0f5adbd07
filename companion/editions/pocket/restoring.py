"""What a restore would do. The phone has room for two databases, so of three, one must go."""

from hashlib import sha256
from typing import NamedTuple

from ...storage.contents import Contents, contents_of
from .stored_files import StoredFiles, fingerprint


class Restore(NamedTuple):
    incoming: Contents
    present: Contents
    lost: Contents  # What would be in neither the backup nor the copy that is set aside.
    sets_present_aside: bool  # If not, the copy from an earlier restore stays.
    result: StoredFiles


def plan_restore(files: StoredFiles, backup: bytes, *, is_backed_up: bool) -> Restore:
    """Trying one backup after another still keeps the games that were here before the first."""
    incoming, present, earlier = map(contents_of, (backup, files.database, files.replaced))
    only_present = present.without(incoming).without(earlier)
    only_earlier = earlier.without(incoming).without(present)
    restored = files._replace(database=backup, backed_up=incoming.mark)
    if not only_earlier.is_empty and (is_backed_up or only_present.is_empty):
        return Restore(incoming, present, only_present, False, restored)
    return Restore(incoming, present, only_earlier, True, restored._replace(replaced=files.database))


def question_id(files: StoredFiles, backup: bytes) -> str:
    """An answer counts only while all that the plan rests on is as it was when the question was asked."""
    databases = [fingerprint(database) for database in (backup, files.database, files.replaced)]
    return sha256(repr((databases, files.backed_up)).encode()).hexdigest()
