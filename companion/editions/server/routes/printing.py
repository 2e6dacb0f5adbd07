"""Printing the card for a game's box, and saving the settings that it starts a table with."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import to_builtins

from ....games import GAMES
from ....games.codec import parse_options
from ....games.interface import Problem
from ....groups.roster import Access, Group
from ....play.box_cards import key_of_group, rules_on, save_rules
from ....storage.box_cards import BoxCards, HouseRules
from ....tables.refusals import Missing
from ....web.guards import forms
from ....web.guards.groups import in_group
from ....web.site import site
from ....web.views.errors import status_of
from ....words.phrases import catalog
from ..edition import server
from ..qr import qr_picture
from .owner import require_owner

PAPERS = ("a4", "postcard")

blueprint = Blueprint("printing", __name__)


@blueprint.route("/owner/card", methods=["GET", "POST"])
def owners_card() -> ResponseReturnValue:
    require_owner()
    return _card(BoxCards(site().store).key_to_print(), None)


@blueprint.route("/g/<group_id>/card", methods=["GET", "POST"])
@in_group(Access.KEEPER)
def groups_card(group: Group) -> ResponseReturnValue:
    return _card(key_of_group(group.id), group.id)


@blueprint.get("/box/<game:game_id>/<string(length=20):key>/qr.svg")
def qr_code(game_id: str, key: str) -> Response:
    if not (origin := server().addresses.for_phones()):
        raise Missing("join.unreachable")
    return qr_picture(origin + url_for("box.page", game_id=game_id, key=key))


def _card(key: str, group_id: str | None) -> ResponseReturnValue:
    game = GAMES[_chosen("game", tuple(GAMES))]
    paper, switches, problem = _chosen("paper", PAPERS), _switches(game.id), None
    if request.method == "POST":
        try:
            settings: dict[str, str | bool] = {name: request.form.get(name) == "yes" for name in switches}
            save_rules(site().store, group_id, game.id, HouseRules(forms.options(game), settings))
            return redirect(url_for(request.endpoint or "", group_id=group_id, game=game.id, paper=paper, saved=1), 303)
        except Problem as refusal:
            problem = refusal
    rules, addresses = rules_on(site().store, key, game.id), server().addresses
    page = render_template(
        "server/print.html",
        game=game,
        key=key,
        group_id=group_id,
        paper=paper,
        papers=PAPERS,
        options=to_builtins(parse_options(game, rules.options)) | request.form.to_dict(),
        switches={
            name: request.form[name] == "yes" if name in request.form else rules.settings.get(name) for name in switches
        },
        origin=addresses.for_phones(),
        is_lasting=bool(addresses.public_url),
        invites_nobody=group_id and server().invite_only,
        problem=problem,
    )
    return page, status_of(problem) if problem else 200


def _chosen(name: str, choices: tuple[str, ...]) -> str:
    return request.args[name] if request.args.get(name) in choices else choices[0]


def _switches(game_id: str) -> list[str]:
    """A house can save each table setting that has phrases `<id>.house.<name>.title`, `.no` and `.yes`."""
    return [key.split(".")[2] for key in catalog() if key.startswith(f"{game_id}.house.") and key.endswith(".title")]
