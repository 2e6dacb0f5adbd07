"""Forms that make a table. Sent twice, they make one."""

import secrets
import threading
from collections.abc import Callable
from hashlib import sha256
from weakref import WeakValueDictionary

from flask import request
from msgspec.structs import replace

from ...tables.info import TableInfo
from ..guards.visitor import visitor
from ..site import site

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
        if made := tables.store.table(table_id):
            return made
        site().rates.new_tables.spend(request.remote_addr or "")
        return store(replace(tables.new_table(device, game_id), id=table_id))
