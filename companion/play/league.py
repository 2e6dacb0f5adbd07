"""Keeping a group in step with its tables, inside the transaction that changes them."""

from functools import partial

from msgspec.structs import replace

from ..games.interface import Problem
from ..groups.duplicates import identity_of
from ..groups.enrolling import enrolled, sittings_at
from ..groups.plays import placings_in
from ..groups.roster import Roster
from ..storage.store import Store
from ..tables.info import GameInfo, TableInfo


def with_regulars(store: Store, before: TableInfo | None, info: TableInfo) -> TableInfo:
    """The table with everyone who has a name linked to a regular, and any returning phone in its seat."""
    if not (info.group and store.groups.exists(info.group)):
        return replace(info, group=None)
    before, roster = _in_same_group(before, info), store.groups.roster(info.group)
    arrivals = info.devices.keys() - before.devices.keys() if before else ()
    returning = {device: store.groups.regular_on(info.group, device) for device in arrivals}
    info = enrolled(roster, before, info, returning)
    store.groups.save_roster(roster)
    return info


def keep_in_step(store: Store, before: TableInfo | None, info: TableInfo) -> None:
    """Note who sits at the table, and rewrite the placings of any game whose result has changed."""
    if info.group is None:
        return
    before, roster = _in_same_group(before, info), store.groups.roster(info.group)
    store.groups.save_table(info, list(sittings_at(roster, info, partial(store.groups.regular_on, info.group))))
    was = {game.number: game for game in before.games if game.results} if before else {}
    now = {game.number: game for game in info.games if game.results}
    for number in sorted(was.keys() | now.keys()):
        old, new = was.get(number), now.get(number)
        if not (before and old and new and _outcome(before, old) == _outcome(info, new)):
            store.league.remove_play(info.id, number)
            if new:
                _add_play(store, roster, info, new, just_played=bool(before and not old and not new.imported))
    store.groups.save_roster(roster)


def _in_same_group(before: TableInfo | None, info: TableInfo) -> TableInfo | None:
    """To a group, a table that has just joined it is a new one."""
    return before if before and before.group == info.group else None


def _outcome(info: TableInfo, game: GameInfo) -> object:
    """With who each player is, since an animal counts once they have a name."""
    members = [info.people[result.player].member for result in game.results]
    return game.results, members, game.counted, game.started, game.ended


def _add_play(store: Store, roster: Roster, info: TableInfo, game: GameInfo, *, just_played: bool) -> None:
    if not (placings := placings_in(roster, info, game)):
        return
    identity = identity_of(info, game, store.standing_moves(info.id, game.number))
    if game.counted and not just_played and store.league.counts_already(roster.group_id, game, identity):
        raise Problem("league.counted_already")
    for placing in placings:
        roster.settle(placing.regular)
    store.league.add_play(info, game, identity, placings)
