"""Telling which regular each person at a group's table is."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from ..games.interface import Player, Problem
from ..tables import seating
from ..tables.faces import faces_of, free_face
from ..tables.info import Person, TableInfo
from .roster import Regular, Roster


class Sitting(NamedTuple):
    """A device that belongs to the group by being at one of its tables."""

    device: str
    regular: str | None  # None for a host who has never taken a seat.
    since: float


def sittings_at(roster: Roster, info: TableInfo, last_sat_as: Callable[[str], str | None]) -> Iterator[Sitting]:
    """A host without a seat is still whoever it last sat as, so that removing them reaches this table too."""
    for key, device in info.devices.items():
        if device.person or device.host:
            regular = roster.get(info.people[device.person].member if device.person else last_sat_as(key))
            if not (regular and regular.gone):
                yield Sitting(key, regular.id if regular else None, device.since)


def enrolled(
    roster: Roster, before: TableInfo | None, info: TableInfo, returning: Mapping[str, str | None]
) -> TableInfo:
    """The table with everyone who has a name linked to a regular. `returning` says whom each new device last sat as."""
    if before:
        info = _with_returning_phones(roster, returning, _after_changes(roster, before, info))
    people, faces = dict(info.people), faces_of(info.people)
    strangers = [player for player, person in people.items() if person.name and roster.get(person.member) is None]
    settled = {p: replace(person, face=faces[p]) for p, person in people.items() if p not in strangers}
    # Regulars choose first, so that a newcomer cannot take one's face.
    for player in sorted(strangers, key=lambda player: roster.named(people[player].name) is None):
        person = people[player]
        if regular := roster.named(person.name):
            roster.settle(regular.id)
        else:
            usual = _face_for_newcomer(roster, settled, faces[player])
            regular = roster.add(person.name, usual, new_at=info.id if before else None)
        people[player] = settled[player] = replace(person, member=regular.id, face=free_face(settled, regular.face))
    return replace(info, people=people)


def _face_for_newcomer(roster: Roster, at_table: dict[Player, Person], own: int) -> int:
    """Their own unless a regular has it, and otherwise the rarest in the group."""
    taken = {person.face for person in at_table.values()}
    if own not in taken.union(regular.face for regular in roster.present):
        return own
    return min(roster.rarest_faces(), key=taken.__contains__)


def _after_changes(roster: Roster, before: TableInfo, info: TableInfo) -> TableInfo:
    """A table can mend its own newcomers. It cannot rename or remove anybody else in the group."""
    for player, was in before.people.items():
        now, regular = info.people.get(player), roster.get(was.member)
        if now == was or regular is None or regular.gone:
            continue
        if now and now.face is not None and now.face != was.face:
            roster.keep(regular := regular._replace(face=now.face))
        if now is None or now.name != was.name:
            if regular.new_at == info.id:
                roster.forget(regular)
            elif now and _means_another(roster, info, player, regular):
                info = replace(info, people=info.people | {player: replace(now, member=None)})
    return info


def _means_another(roster: Roster, info: TableInfo, player: Player, regular: Regular) -> bool:
    """Whether a seat with no result yet was renamed to hand it to another regular."""
    other = roster.named(info.people[player].name)
    has_result = any(result.player == player for game in info.games for result in game.results)
    return other is not None and other.id != regular.id and not has_result


def seat_of(roster: Roster, info: TableInfo, regular: Regular) -> Player | None:
    seats = (p for p, person in info.people.items() if (found := roster.get(person.member)) and found.id == regular.id)
    return next(seats, None)


def _with_returning_phones(roster: Roster, returning: Mapping[str, str | None], info: TableInfo) -> TableInfo:
    for key, device in info.devices.items():
        if not device.person and (regular := roster.get(returning.get(key))):
            # If the table is full, or someone else there has the name, the phone chooses a seat as usual.
            with suppress(Problem):
                if (player := seat_of(roster, info, regular)) is None:
                    if seating.is_choice_of_animals(info, key):
                        continue
                    info = seating.give_seat(info, regular.name)
                    player = seating.named(info, regular.name)
                # A seat that has a phone already is taken in the usual way, which tells the table.
                if player and not seating.devices_of(info, player):
                    info = seating.sit(info, key, player, device.since)
    return info
