"""Adding a device to those that keep a group."""

import secrets

from flask import Blueprint, Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ....groups.roster import Access, Group
from ....play.groups import change_group
from ....play.keepers import LINK_MINUTES, DropOtherKeepers, InviteKeeper, accept_keeping, invited_to
from ....web.guards import forms
from ....web.guards.groups import in_group
from ....web.guards.visitor import visitor
from ....web.site import site
from ..edition import server
from ..qr import qr_picture

blueprint = Blueprint("keepers", __name__)


@blueprint.app_template_global()
def other_keepers(group: Group) -> int:
    return len(set(site().store.groups.keepers(group.id)) - {visitor().device})


@blueprint.post("/g/<group_id>/keepers")
@in_group(Access.KEEPER)
def invite(group: Group) -> ResponseReturnValue:
    change_group(site().tables, group.id, forms.actor(), InviteKeeper(token := secrets.token_urlsafe(16)))
    return redirect(url_for("keepers.invitation", token=token), 303)


@blueprint.post("/g/<group_id>/keepers/drop")
@in_group(Access.KEEPER)
def drop_others(group: Group) -> ResponseReturnValue:
    change_group(site().tables, group.id, forms.actor(), DropOtherKeepers())
    return redirect(url_for("groups.settings", group_id=group.id), 303)


@blueprint.get("/keep/<token>")
def invitation(token: str) -> ResponseReturnValue:
    """A keeper is shown the link, and anyone else is asked, so that a chat app's preview cannot use it up."""
    group, is_open = invited_to(site().store, visitor().device, token)
    if not is_open:
        return redirect(url_for("groups.settings", group_id=group.id), 303)
    keeps = group.access is Access.KEEPER
    return render_template("server/keep.html", group=group, keeps=keeps, key=token, link=_link(token), n=LINK_MINUTES)


@blueprint.post("/keep/<token>")
def accept(token: str) -> ResponseReturnValue:
    return redirect(url_for("league.league", group_id=accept_keeping(site().store, forms.actor(), token).id), 303)


@blueprint.get("/keep/<token>/qr.svg")
def qr_code(token: str) -> Response:
    invited_to(site().store, visitor().device, token)
    return qr_picture(_link(token))


def _link(token: str) -> str:
    addresses = server().addresses
    return (addresses.for_phones() or addresses.for_this_computer()) + url_for("keepers.invitation", token=token)
