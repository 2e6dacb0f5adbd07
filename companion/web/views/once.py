"""Forms that make a table. Sent twice, they make one."""

import secrets
import threading
import time
from collections.abc import Callable
from hashlib import sha256
from weakref import WeakValueDictionary

from flask import request
from msgspec.structs import replace

from ...tables.info import TableInfo
from ..guards.visitor import visitor
from ..site import site

# A page that has lain open since last week means a new table.
SAME_TABLE_SECONDS = 3600

_making: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_choosing = threading.Lock()


def form_id() -> str:
    """For the form's hidden `id`."""
    return secrets.token_hex(8)


def table_once(game_id: str, store: Callable[[TableInfo], TableInfo], upload: bytes = b"") -> TableInfo:
    """`store` fills in an empty table and stores it, unless this very form has already made one.

    The same form with other answers, as after going back, makes another.
    """
    tables, device = site().tables, visitor().device
    sent = (device, request.path, request.form.get("id") or form_id(), list(request.form.lists()))
    table_id = sha256(ascii(sent).encode() + upload).hexdigest()[:12]
    with _choosing:
        turn = _making.setdefault(table_id, threading.Semaphore())
    with turn:
        made = tables.store.table(table_id)
        if made and time.time() - made.created < SAME_TABLE_SECONDS:
            return made
        site().rates.new_tables.spend(request.remote_addr or "")
        empty = tables.new_table(device, game_id)
        return store(empty if made else replace(empty, id=table_id))
