"""Scanning the card in a game's box, which on an invite-only server is what lets a device make tables."""

from flask import Blueprint, Response, make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ....games import GAMES
from ....games.interface import Problem
from ....play.box_cards import FromCard, is_owners
from ....tables.refusals import Forbidden
from ....web.guards.visitor import visitor
from ....web.routes.home import go_to_new_table
from ....web.site import site
from ....web.views.errors import status_of
from ....web.views.table_view import TableView
from .. import cookies
from ..edition import server
from .owner import is_owner

# The pages that lead to a new table or group.
MAKING = {"home.make_table", "groups.new", "groups.night", "groups.adopt", "records.import_game"}

blueprint = Blueprint("box", __name__)


@blueprint.app_template_global()
def may_make_tables() -> bool:
    return not server().invite_only or is_owner() or is_owners(site().store, cookies.scanned_card())


@blueprint.before_app_request
def require_invitation() -> None:
    if request.endpoint in MAKING and not may_make_tables():
        raise Forbidden("box.invite_only")


@blueprint.app_template_global()
def scanned_card_page(game_id: str) -> str | None:
    return url_for("box.page", game_id=game_id, key=key) if (key := cookies.scanned_card()) else None


@blueprint.get("/box/<game:game_id>/<string(length=20):key>")
def page(game_id: str, key: str, problem: Problem | None = None) -> Response:
    """It stores nothing, so a chat app's preview makes nothing."""
    store = site().store
    mine = [TableView.of(info) for info in store.latest_tables(visitor().device, 1)]
    text = render_template("server/box.html", game=GAMES[game_id], mine=mine, problem=problem)
    response = make_response(text, status_of(problem) if problem else 200)
    # Another card must not cost a device its invitation.
    if is_owners(store, key) or not (server().invite_only and is_owners(store, cookies.scanned_card())):
        cookies.set_cookie(response, cookies.CARD_COOKIE, key, server().addresses)
    return response


@blueprint.post("/box/<game:game_id>/<string(length=20):key>")
def start(game_id: str, key: str) -> ResponseReturnValue:
    try:
        if not (may_make_tables() or is_owners(site().store, key)):
            raise Forbidden("box.invite_only")
        return go_to_new_table(FromCard(game_id, request.form.get("name", ""), request.form.get("count", 0, int), key))
    except Problem as problem:
        return page(game_id, key, problem)
