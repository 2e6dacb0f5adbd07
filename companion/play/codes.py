"""A table's code. It lets new devices in for one night only: when a table wakes after a long quiet, it gets another."""

import secrets
import time
import unicodedata

from msgspec.structs import replace

from ..storage.store import Store
from ..tables.info import TableInfo

# No vowels, so no words, and nothing that is easily taken for something else.
LETTERS = "34679CDFGHJKMNPRTVWX"
LENGTH = 6
QUIET_HOURS = 12


def new_code(store: Store) -> str:
    while True:
        code = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
        if store.table_with_code(code) is None:
            return code


def as_code(typed: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKC", typed).upper() if char.isalnum())


def is_asleep(store: Store, info: TableInfo) -> bool:
    """Whether nobody has come, started a game or logged anything lately."""
    lately = time.time() - QUIET_HOURS * 3600
    begun = (info.created, info.woken, *(game.started for game in info.games[-1:]))
    if max(*begun, *(device.since for device in info.devices.values())) > lately:
        return False
    return not (info.games and store.last_entry_at(info.id, info.games[-1].number) > lately)


def woken(store: Store, info: TableInfo) -> TableInfo:
    return replace(info, code=new_code(store), woken=time.time())
