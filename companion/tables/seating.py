"""Changes to a table's people and devices. Each takes a TableInfo and returns the next."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ..games import GAMES
from ..games.interface import Player, Problem
from . import limits
from .faces import free_face
from .info import Device, Person, TableInfo, person_id
from .names import name_key, new_name


def named(info: TableInfo, typed: str) -> Player | None:
    key = name_key(typed)
    return next((player for player, person in info.people.items() if name_key(person.name) == key), None)


def known(info: TableInfo, person: str) -> Player:
    if person not in info.people:
        raise Problem("table.no_such_person")
    return Player(person)


def _free_name(info: TableInfo, typed: str, owner: Player | None = None) -> str:
    name = new_name(typed, [name for player, name in info.names.items() if player != owner])
    if (holder := named(info, name)) not in (None, owner):
        raise Problem("name.taken", who=holder)
    return name


def add_person(info: TableInfo, typed: str) -> TableInfo:
    name = _free_name(info, typed)
    if len(info.people) >= limits.PEOPLE_AT_A_TABLE:
        raise Problem("limit.people", n=limits.PEOPLE_AT_A_TABLE)
    # In mid-game there may be a seat by the next set, however many have come and gone.
    has_seat = not info.plan or len(info.playing) < GAMES[info.game_id].seats[-1]
    added = info.people_added + 1
    person = Person(name, has_seat, crowded_out=not has_seat, face=free_face(info.people))
    return replace(info, people=info.people | {person_id(added): person}, people_added=added)


def rename(info: TableInfo, person: Player, typed: str) -> TableInfo:
    renamed = replace(info.people[person], name=_free_name(info, typed, person))
    return replace(info, people=info.people | {person: renamed})


def remove_person(info: TableInfo, person: Player) -> TableInfo:
    people = {player: details for player, details in info.people.items() if player != person}
    devices = {key: replace(d, person=None) if d.person == person else d for key, d in info.devices.items()}
    return replace(info, people=people, devices=devices)


def reorder(info: TableInfo, order: Sequence[Player]) -> TableInfo:
    """These people trade seats to sit in this order. Anyone sitting out stays where they are."""
    movers = iter(dict.fromkeys(order))
    seats = [next(movers) if player in order else player for player in info.people]
    return replace(info, people={player: info.people[player] for player in seats})


def set_playing(info: TableInfo, playing: Collection[str], crowded_out: Collection[str] = ()) -> TableInfo:
    """The rest sit out: for want of a seat if they are in `crowded_out` or already did, and otherwise by choice."""
    people = {
        p: replace(
            person, playing=p in playing, crowded_out=p not in playing and (person.crowded_out or p in crowded_out)
        )
        for p, person in info.people.items()
    }
    return replace(info, people=people)


def admit(info: TableInfo, device: str, now: float) -> TableInfo:
    """Let a device watch."""
    devices = dict(info.devices)
    if len(devices) >= limits.DEVICES_AT_A_TABLE:
        # Link previews and private tabs come once and never sit, and must not use up the room.
        onlooker = next((key for key, d in devices.items() if not d.person and not d.host), None)
        if onlooker is None:
            raise Problem("limit.devices", n=limits.DEVICES_AT_A_TABLE)
        del devices[onlooker]
    return replace(info, devices=devices | {device: Device(now)})


def sit(info: TableInfo, device: str, person: Player, now: float, *, named: bool = False) -> TableInfo:
    seated = replace(info.devices.get(device, Device(now)), person=person, named=named)
    return replace(info, devices=info.devices | {device: seated})


def has_phone(info: TableInfo, person: Player) -> bool:
    return any(device.person == person for device in info.devices.values())


def remove_device(info: TableInfo, device: str, new_code: str) -> TableInfo:
    return replace(info, code=new_code, devices={key: d for key, d in info.devices.items() if key != device})
