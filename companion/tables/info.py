"""What belongs to a table and lies outside undo. It is stored as one JSON document, so new fields need defaults."""

from hashlib import sha256
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..games import GAMES
from ..games.interface import Player, Result

SAMPLE_PREFIX = "try-"  # Of a sample table's id.


def person_id(number: int) -> Player:
    return Player(f"p{number}")


class Person(Struct, frozen=True):
    name: str  # Empty for someone who goes by their animal.
    playing: bool = True  # Wants to be dealt in, rather than watch.
    crowded_out: bool = False  # Sits out only for want of a seat, so is back in when there is room.
    face: int | None = None  # Which animal. None until one is handed out or chosen.
    member: str | None = None  # Who they are in the table's group.
    guest: bool = False  # Plays at a group's table without joining the group.


class Device(Struct, frozen=True):
    since: float
    person: Player | None = None
    host: bool = False
    named: bool = False  # Its person was made by typing a name on it, so typing another corrects that name.
    took_animal: bool = False  # Its person had no name, and has none again if it turns out to be someone else.
    sat: float = 0  # When it took its seat.
    aided: bool = False  # The table agreed that its person's aid opens on it.
    lent_to: Player | None = None  # Or that of this player, who has no phone.
    private: dict[str, Any] = {}  # What a game keeps for this device alone. It is in no view that others get.


class GameInfo(Struct, frozen=True):
    number: int
    game: str
    players: tuple[Player, ...]
    first: Player
    options: dict[str, Any]
    started: float
    winners: tuple[Player, ...] | None = None  # None until it is over.
    final: bool = False  # Its ending can no longer be taken back.
    notes: bool = False  # The table agreed to see the log of a memory game.
    aids: dict[Player, str] = {}  # Help that the table allows a player, by the game's own word for it.
    ended: float | None = None  # When its ending was logged or imported.
    seconds: int | None = None  # How long it was played for, once it is over and if that is known.
    seconds_before: int | None = 0  # Played before it was imported. None if the record did not say.
    results: tuple[Result, ...] = ()  # Best first, once it is over.
    counted: bool = True  # False once left out of the league.
    left_out_by: str | None = None  # The post that stopped it with "do not count", which undo takes back too.
    is_copy: bool = False  # Left out as it ended, since its group counted it already.
    imported: bool = False  # It came from a record.
    record_id: str | None = None  # What that record called it, so that it is never counted twice.
    dated: bool = True  # False if the record had no date, and `started` is when it was imported.

    @property
    def secret(self) -> bool:
        """Whether the log must be kept from the players."""
        return GAMES[self.game].from_memory and not (self.notes or self.final)

    @property
    def date(self) -> float | None:
        """A game goes by when it began."""
        return self.started if self.dated else None

    def id_at(self, table_id: str) -> str:
        """The same in every export of one game, even from a table that imported it."""
        return self.record_id or sha256(f"{table_id} {self.number} {self.started}".encode()).hexdigest()[:20]


class Alert(Struct, frozen=True):
    """An announcement that no later one displaces, since it is about what a device may have no right to."""

    key: str
    who: Player
    device: str
    at: float


class Plan(Struct, frozen=True):
    """The next game, while the table is setting it up."""

    game: str
    options: dict[str, Any] = {}
    first: Player | None = None
    aids: dict[Player, str] | None = None  # None for the same as last time.


class TableInfo(Struct, frozen=True):
    id: str
    code: str
    created: float
    plan: Plan | None  # None while a game is on the screen.
    people: dict[Player, Person] = {}  # In seat order.
    people_added: int = 0
    devices: dict[str, Device] = {}
    games: tuple[GameInfo, ...] = ()
    games_started: int = 0
    locked: bool = False
    woken: float = 0  # When it was last given a new code, after a long quiet.
    alerts: tuple[Alert, ...] = ()
    settings: dict[str, str | bool] = {}  # How the table likes a game logged and shown. A game's screen names them.
    finish_by: float | None = None  # When the table must stop. It is no setting, since those pass to the next night.
    coached: bool = False  # The table asked to be talked through its game.
    walkthrough: int | None = None  # The step that every screen shows, while one is running.
    group: str | None = None
    dispute_word: str | None = None  # The catalog key of what to say of a dispute, until the next entry.
    address: str | None = None  # The interface that the host chose for the QR code.

    @property
    def is_sample(self) -> bool:
        return self.id.startswith(SAMPLE_PREFIX)

    @property
    def names(self) -> dict[Player, str]:
        """Of those who have one. A voice has everybody's."""
        return {player: person.name for player, person in self.people.items() if person.name}

    @property
    def playing(self) -> tuple[Player, ...]:
        return tuple(player for player, person in self.people.items() if person.playing)

    @property
    def first(self) -> Player | None:
        """Who would deal or go first in the planned game."""
        chosen = self.plan.first if self.plan else None
        return chosen if chosen in self.playing else next(iter(self.playing), None)

    @property
    def game_id(self) -> str:
        """The game being set up or played."""
        return self.plan.game if self.plan else self.games[-1].game

    def game(self, number: int) -> GameInfo | None:
        return next((game for game in self.games if game.number == number), None)

    def person_on(self, device: str) -> Player | None:
        return self.devices[device].person if device in self.devices else None

    def is_hosted_on(self, device: str) -> bool:
        return device in self.devices and self.devices[device].host

    def with_game(self, number: int, **changes: Any) -> "TableInfo":
        games = (replace(game, **changes) if game.number == number else game for game in self.games)
        return replace(self, games=tuple(games))

    def with_last_game(self, **changes: Any) -> "TableInfo":
        return self.with_game(self.games[-1].number, **changes)

    def with_counted(self, game: GameInfo, counted: bool) -> "TableInfo":
        return self.with_game(game.number, counted=counted, left_out_by=None, is_copy=False)
