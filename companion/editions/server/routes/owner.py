"""For whoever runs the server: the health check, and the link that makes a browser its owner."""

from hmac import compare_digest

from flask import Blueprint, Response, redirect, url_for
from flask.typing import ResponseReturnValue

from ....tables.refusals import Forbidden
from ....web.guards.visitor import visitor
from ....web.site import site
from ..edition import server

blueprint = Blueprint("owner", __name__)


@blueprint.get("/healthz")
def healthz() -> Response:
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/owner/<token>")
def become_owner(token: str) -> ResponseReturnValue:
    if visitor().device not in site().store.owners:
        if not compare_digest(token.encode(), server().owner_token.encode()):
            raise Forbidden("guard.old_owner_link")
        site().tables.make_owner(visitor().device)
    return redirect(url_for("home.home"), 303)
