"""Changes to a table's people and devices. Each takes a TableInfo and returns the next."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ..games import GAMES
from ..games.interface import Player, Problem
from . import limits
from .faces import free_face
from .info import Alert, Device, Person, TableInfo, person_id
from .names import name_key, new_name
from .results import with_results_in_order

ALERT_SECONDS = 600


def named(info: TableInfo, typed: str) -> Player | None:
    key = name_key(typed)
    return next((player for player, name in info.names.items() if name_key(name) == key), None)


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
    return _added(info, _free_name(info, typed))


def _added(info: TableInfo, name: str) -> TableInfo:
    if len(info.people) >= limits.PEOPLE_AT_A_TABLE:
        raise Problem("limit.people", n=limits.PEOPLE_AT_A_TABLE)
    # In mid-game there may be a seat by the next set, however many have come and gone.
    has_seat = not info.plan or len(info.playing) < GAMES[info.game_id].seats[-1]
    added = info.people_added + 1
    person = Person(name, has_seat, crowded_out=not has_seat, face=free_face(info.people))
    return replace(info, people=info.people | {person_id(added): person}, people_added=added)


def free_animals(info: TableInfo, device: str = "") -> list[Player]:
    """Those with no name, and no phone but this one. Its own is first, and any who sit out are last."""
    free = [p for p, person in info.people.items() if not person.name and set(devices_of(info, p)) <= {device}]
    return sorted(free, key=lambda p: (p != info.person_on(device), not info.people[p].playing))


def spare_animals(info: TableInfo, device: str = "") -> list[Player]:
    """Free ones that have not played yet, and so could be anybody."""
    played = {p for game in info.games for p in (*game.players, *(result.player for result in game.results))}
    return [p for p in free_animals(info, device) if p not in played] if info.plan else []


def give_seat(info: TableInfo, typed: str) -> TableInfo:
    """A spare animal's if there is one, so that the table holds nobody twice."""
    spare = spare_animals(info)
    return rename(info, spare[0], typed) if spare else add_person(info, typed)


def is_choice_of_animals(info: TableInfo, device: str) -> bool:
    """Whether someone who arrives may be an animal that has played. Only they can say which."""
    return free_animals(info, device) != spare_animals(info, device)


def set_headcount(info: TableInfo, count: int) -> TableInfo:
    """Animals come or go until this many play. Anyone with a name, a phone or a game behind them stays."""
    seats = GAMES[info.game_id].seats
    if count not in seats:
        raise Problem("table.player_count", fewest=seats[0], most=seats[-1], n=count)
    for player in reversed(spare_animals(info)):
        if player not in info.playing or len(info.playing) > count:
            info = remove_person(info, player)
    if len(info.playing) > count:
        raise Problem("people.too_many_to_drop", n=len(info.playing))
    while len(info.playing) < count:
        info = _added(info, "")
    return info


def rename(info: TableInfo, person: Player, typed: str) -> TableInfo:
    renamed = replace(info.people[person], name=_free_name(info, typed, person))
    return with_results_in_order(replace(info, people=info.people | {person: renamed}), info.games)


def unname(info: TableInfo, person: Player) -> TableInfo:
    return replace(info, people=info.people | {person: replace(info.people[person], name="", member=None)})


def remove_person(info: TableInfo, person: Player) -> TableInfo:
    people = {player: details for player, details in info.people.items() if player != person}
    devices = {key: replace(d, person=None) if d.person == person else d for key, d in info.devices.items()}
    alerts = tuple(alert for alert in info.alerts if alert.who != person)
    return replace(info, people=people, devices=devices, alerts=alerts)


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
    is_animal = not info.people[person].name
    seated = replace(info.devices.get(device, Device(now)), person=person, sat=now, aided=False)
    seated = replace(seated, named=named or is_animal, took_animal=is_animal)
    return replace(info, devices=info.devices | {device: seated})


def keep_private(info: TableInfo, device: str, key: str, value: object) -> TableInfo:
    changed = replace(info.devices[device], private=info.devices[device].private | {key: value})
    return replace(info, devices=info.devices | {device: changed})


def typed_on(info: TableInfo, device: str) -> Player | None:
    """Whom this device made by typing a name, or took as an animal, so that typing a name corrects theirs."""
    return info.person_on(device) if device in info.devices and info.devices[device].named else None


def devices_of(info: TableInfo, person: Player) -> list[str]:
    """In the order that they took the seat."""
    return sorted((key for key, d in info.devices.items() if d.person == person), key=lambda key: info.devices[key].sat)


def with_aid_on(info: TableInfo, person: Player, device: str) -> TableInfo:
    """Their aid opens on this device, their own or another's, and on no other."""
    devices = {key: replace(d, aided=False, lent_to=None) for key, d in info.devices.items()}
    is_theirs = info.person_on(device) == person
    devices[device] = replace(devices[device], aided=is_theirs, lent_to=None if is_theirs else person)
    return replace(info, devices=devices)


def aid_opens_on(info: TableInfo, person: Player, device: str) -> bool:
    here = info.devices.get(device)
    return here is not None and (here.lent_to == person or (here.aided and here.person == person))


def with_alert(info: TableInfo, key: str, who: Player, device: str, now: float) -> TableInfo:
    others = (alert for alert in info.alerts if (alert.key, alert.who) != (key, who))
    return replace(info, alerts=(*others, Alert(key, who, device, now)))


def without_read_alerts(info: TableInfo, playing_on: str, now: float) -> TableInfo:
    """Whoever plays on has seen them. A device cannot clear one about itself, until it is plain that no other will."""
    unread = (alert for alert in info.alerts if alert.device == playing_on and now - alert.at < ALERT_SECONDS)
    return replace(info, alerts=tuple(unread))


def make_host(info: TableInfo, device: str) -> TableInfo:
    """It comes first, which is how a damaged table's host is known."""
    host = replace(info.devices.get(device, Device(info.created)), host=True)
    return replace(info, devices={device: host} | {key: d for key, d in info.devices.items() if key != device})


def remove_device(info: TableInfo, device: str, new_code: str) -> TableInfo:
    return replace(info, code=new_code, devices={key: d for key, d in info.devices.items() if key != device})
