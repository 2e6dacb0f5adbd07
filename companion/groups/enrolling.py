"""Telling which regular each person at a group's table is."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from ..games.interface import Player, Problem
from ..tables import seating
from ..tables.faces import faces_of, free_face
from ..tables.info import Person, TableInfo
from ..tables.names import name_key
from .roster import Regular, Roster


class Sitting(NamedTuple):
    """A device that belongs to the group by being at one of its tables."""

    device: str
    regular: str | None  # None for a host who has never taken a seat.
    since: float


def sittings_at(roster: Roster, info: TableInfo, last_sat_as: Callable[[str], str | None]) -> Iterator[Sitting]:
    """A host without a seat is still whoever it last sat as, so that removing them reaches this table too."""
    for key, device in info.devices.items():
        if device.host or (device.person and not info.people[device.person].guest):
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
    strangers = [p for p in info.names if not people[p].guest and roster.get(people[p].member) is None]
    settled = {p: replace(person, face=faces[p]) for p, person in people.items() if p not in strangers}
    # Regulars choose first, so that a newcomer cannot take one's face, nor a merged name their seat.
    for player in sorted(strangers, key=lambda player: _distance(roster, people[player].name)):
        person = people[player]
        regular = roster.meant_by(person.name)
        if regular and (seat := seat_of(roster, replace(info, people=settled), regular)):
            if before or not info.games:
                raise Problem("group.already_here", name=person.name, seat=people[seat].name)
            regular = None  # They have played beside the person whom their name was merged into, so are another.
        if regular:
            roster.settle(regular.id)
        else:
            regular = roster.add(person.name, _face_for_newcomer(roster, settled, faces[player]), new_at=info.id)
        people[player] = settled[player] = replace(person, member=regular.id, face=free_face(settled, regular.face))
    info = replace(info, people=people)
    if before and info.games_started > before.games_started:
        _refuse_one_in_two_seats(roster, info)
    return info


def _distance(roster: Roster, name: str) -> tuple[bool, bool]:
    return roster.named(name) is None, roster.meant_by(name) is None


def _refuse_one_in_two_seats(roster: Roster, info: TableInfo) -> None:
    """As a merge can leave them. The league has room for only one of the two results."""
    players = info.games[-1].players
    for regular in roster.among(info.people[player].member for player in players):
        if len(seats := [seat for seat in seats_of(roster, info, regular) if seat in players]) > 1:
            raise Problem("group.two_seats", who=seats)


def _face_for_newcomer(roster: Roster, at_table: dict[Player, Person], own: int) -> int:
    """Their own unless a regular has it, and otherwise the rarest in the group."""
    taken = {person.face for person in at_table.values()}
    if own not in taken.union(roster.faces()):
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
        if regular.new_at == info.id and (now is None or now.guest or now.name != was.name):
            if now and now.member and roster.meant_by(now.name) in (None, regular):
                roster.keep(regular._replace(name=now.name))
            else:
                roster.forget(regular)
        elif now and now.member and losing_name(roster, before, player, now.name) and _is_own_correction(info, player):
            info = replace(info, people=info.people | {player: replace(now, member=None)})
    return info


def _is_own_correction(info: TableInfo, player: Player) -> bool:
    """A phone that typed a regular's name, and then another, was never that regular."""
    return any(seating.typed_on(info, device) == player for device in info.devices) and not has_result(info, player)


def nicknamed(info: TableInfo, player: Player, name: str) -> TableInfo:
    """The seat is known to be the regular's, whatever it is called."""
    known = {key: replace(info.devices[key], named=False) for key in seating.devices_of(info, player)}
    return replace(seating.rename(info, player, name), devices=info.devices | known)


def as_guest(info: TableInfo, player: Player, is_guest: bool) -> TableInfo:
    """A guest who stops being one joins the group, with the games that they have played at this table."""
    person = info.people[player]
    if is_guest and person.member and has_result(info, player):
        raise Problem("group.guest_has_results", who=player)
    changed = replace(person, guest=is_guest, member=None if is_guest else person.member)
    return replace(info, people=info.people | {player: changed})


def has_result(info: TableInfo, player: Player) -> bool:
    return any(result.player == player for game in info.games for result in game.results)


def losing_name(roster: Roster, info: TableInfo, player: Player, name: str) -> Regular | None:
    """The regular in this seat, if `name` could mean someone else. A table's own newcomer is only being corrected."""
    regular = roster.get(info.people[player].member)
    if regular is None or regular.gone or regular.new_at == info.id or roster.meant_by(name) == regular:
        return None
    return None if name_key(name) == name_key(info.people[player].name) else regular


def handed_over(info: TableInfo, player: Player, name: str) -> TableInfo:
    """The seat goes to someone else. Storing the table links them to a regular."""
    if not has_result(info, player):
        info = seating.rename(info, player, name)
        return replace(info, people=info.people | {player: replace(info.people[player], member=None, face=None)})
    # Those results stay with whoever got them, so the newcomer is a new person in the same place.
    if not info.plan and info.games[-1].winners is None and info.people[player].playing:
        raise Problem("group.seat_has_results", who=player)
    info = seating.add_person(seating.set_playing(info, set(info.playing) - {player}), name)
    *seats, newcomer = info.people
    seats.insert(seats.index(player), newcomer)
    return seating.reorder(info, seats)


def seats_of(roster: Roster, info: TableInfo, regular: Regular) -> list[Player]:
    return [p for p, person in info.people.items() if (found := roster.get(person.member)) and found.id == regular.id]


def seat_of(roster: Roster, info: TableInfo, regular: Regular) -> Player | None:
    return next(iter(seats_of(roster, info, regular)), None)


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
