"""What a printed card for a game's box stands for: a house's key, and its settings for each game."""

import re
import secrets
from contextlib import suppress
from typing import Any

from msgspec import MsgspecError, Struct, json

from .database import DatabaseFile

_KEY_FILE = re.compile("house-key-([0-9a-f]{20})")


class HouseRules(Struct):
    options: dict[str, Any] = {}
    settings: dict[str, str | bool] = {}


class BoxCards:
    """A printed key must outlast any restore, so it is kept twice.

    The database's copy travels in a backup to a new server. A file's name beside it outlasts an older backup.
    """

    def __init__(self, database: DatabaseFile) -> None:
        self._database = database
        self._folder = database.path.parent

    def owners_keys(self) -> list[str]:
        named = (match[1] for path in self._folder.iterdir() if (match := _KEY_FILE.fullmatch(path.name)))
        return sorted({*named, *self._database.column("SELECT key FROM house_keys")})

    def key_to_print(self) -> str:
        with self._database.transaction():
            keys = self.owners_keys() or [secrets.token_hex(10)]
            self._keep(keys)
        return keys[0]

    def keep_keys_in_both_places(self) -> None:
        self._keep(self.owners_keys())

    def _keep(self, keys: list[str]) -> None:
        for key in set(keys) - set(self._database.column("SELECT key FROM house_keys")):
            with self._database.transaction() as db:
                db.table("house_keys").insert({"key": key})
        for key in keys:
            with suppress(OSError):
                (self._folder / f"house-key-{key}").touch()

    def rules(self, house: str, game: str) -> HouseRules:
        """The usual ones, if none were saved."""
        sql = "SELECT CAST(rules AS BLOB) FROM house_rules WHERE house = ? AND game = ?"
        with suppress(MsgspecError, UnicodeError):
            return json.decode(self._database.value(sql, house, game) or b"{}", type=HouseRules)
        return HouseRules()

    def save_rules(self, house: str, game: str, rules: HouseRules, group_id: str | None) -> None:
        with self._database.transaction() as db:
            db.execute(
                "REPLACE INTO house_rules VALUES (?, ?, ?, ?)", (house, game, json.encode(rules).decode(), group_id)
            )
