"""Keeping a group in step with its tables, inside the transaction that changes them."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import astuple, replace

from ..games.interface import Problem
from ..groups.duplicates import Identity, identity_of
from ..groups.enrolling import enrolled, sittings_at
from ..groups.plays import placings_in
from ..groups.roster import Roster
from ..storage.packed_rows import Pack
from ..storage.store import Store
from ..storage.stored_log import Row
from ..tables.info import GameInfo, TableInfo


def identities(
    store: Store, before: TableInfo | None, info: TableInfo, rows: Sequence[Row | Pack]
) -> dict[int, Identity]:
    """Of the games about to enter the league, by number. It reads whole logs, so it comes before the transaction."""
    earlier = _in_same_group(before, info)
    was = {game.number: (game.results, game.counted) for game in earlier.games} if earlier else {}
    return {
        game.number: _identity(store, info, game, rows if game is info.games[-1] else ())
        for game in info.games
        if info.group and game.results and was.get(game.number) != (game.results, game.counted)
    }


def _identity(store: Store, info: TableInfo, game: GameInfo, coming: Sequence[Row | Pack] = ()) -> Identity:
    return identity_of(info, game, store.standing_moves(info.id, game.number, coming))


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


def keep_in_step(store: Store, before: TableInfo | None, info: TableInfo, known: Mapping[int, Identity]) -> TableInfo:
    """Note who sits at the table, and rewrite the placings of any game whose result has changed.

    Gives the table, with any game left out that the group counts already.
    """
    if info.group is None:
        return info
    earlier, roster = _in_same_group(before, info), store.groups.roster(info.group)
    store.groups.save_table(info, list(sittings_at(roster, info, partial(store.groups.regular_on, info.group))))
    was = {game.number: game for game in earlier.games if game.results} if earlier else {}
    now = {game.number: game for game in info.games if game.results}
    for number in sorted(was.keys() | now.keys()):
        old, new = was.get(number), now.get(number)
        if not (before and old and new and _outcome(before, old) == _outcome(info, new)):
            store.league.remove_play(info.id, number)
            if new:
                identity = known.get(number) or _identity(store, info, new)
                info = _add_play(store, roster, info, new, identity, before.game(number) if before else None)
    store.groups.save_roster(roster)
    return info


def _in_same_group(before: TableInfo | None, info: TableInfo) -> TableInfo | None:
    """To a group, a table that has just joined it is a new one."""
    return before if before and before.group == info.group else None


def _outcome(info: TableInfo, game: GameInfo) -> object:
    """With who each player is, since an animal counts once they have a name."""
    finishes = {(info.people[result.player].member, *astuple(result)) for result in game.results}
    return finishes, game.counted, game.seconds


def _add_play(
    store: Store, roster: Roster, info: TableInfo, game: GameInfo, identity: Identity, was: GameInfo | None
) -> TableInfo:
    if not (placings := placings_in(roster, info, game)):
        return info
    # Moves alone cannot show that a game just played here is the one in some undated record.
    by_moves_alone = game.imported or bool(was and was.results and not was.counted)
    if game.counted and store.league.counts_already(roster.group_id, game, identity, by_moves_alone=by_moves_alone):
        # Importing it or putting it back can be refused. A game's last move cannot.
        if was is None or (was.results and not was.counted):
            raise Problem("league.counted_already")
        game = replace(game, counted=False, is_copy=True)
        store.save(info := info.with_game(game.number, counted=False, is_copy=True))
    for placing in placings:
        roster.settle(placing.regular)
    store.league.add_play(info, game, identity, placings)
    return info
