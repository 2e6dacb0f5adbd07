"""Letting another device keep a group: a keeper makes a link, and the first device to accept it keeps the group too."""

import time
from hashlib import sha256

from ..groups.roster import Access, Group
from ..storage.store import Store
from ..tables.refusals import Missing
from .all_tables import AllTables
from .command import Actor
from .groups import GroupCommand, groups_for

LINK_MINUTES = 15


def _stored(token: str) -> str:
    """Only a hash, so that a copy of the database lets nobody in."""
    return sha256(token.encode()).hexdigest()


class InviteKeeper(GroupCommand):
    token: str

    def apply(self, tables: AllTables, group_id: str, actor: Actor) -> None:
        tables.store.groups.invite_keeper(group_id, _stored(self.token))


class DropOtherKeepers(GroupCommand):
    """For a phone that was lost or passed on. Links that nobody has accepted go too."""

    def apply(self, tables: AllTables, group_id: str, actor: Actor) -> None:
        tables.store.groups.keep_only_on(group_id, actor.device)


def invited_to(store: Store, device: str, token: str) -> tuple[Group, bool]:
    """The link's group, and whether the link is still open. Once it is not, only a keeper is told which group."""
    found = store.groups.invitation(_stored(token), since=time.time() - LINK_MINUTES * 60)
    if found is None:
        raise Missing("keepers.old_link", n=LINK_MINUTES)
    group_id, name, is_open = found
    keeps = any(group.access is Access.KEEPER for group in groups_for(store, device, group_id))
    if not (is_open or keeps):
        raise Missing("keepers.old_link", n=LINK_MINUTES)
    return Group(group_id, name, Access.KEEPER if keeps else Access.REGULAR), is_open


def accept_keeping(store: Store, actor: Actor, token: str) -> Group:
    with store.transaction():
        group, _ = invited_to(store, actor.device, token)
        if group.access is not Access.KEEPER:
            store.groups.accept_invitation(_stored(token), actor.device)
    return group
