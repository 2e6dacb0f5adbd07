"""Family play: one choice in the lobby."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from ....games.interface import Player
from ....play.submit import submit
from ....play.table import Table
from ....web.guards import forms
from ....web.guards.access import at_table
from ....web.guards.visitor import visitor
from ....web.site import site
from ....web.views.errors import go_to
from ....web.views.render import carry_out, render_at
from ..commands import ChooseFamilyPlay

blueprint = Blueprint("family", __name__)


@blueprint.get("/t/<table_id>/family")
@at_table()
def sheet(table: Table) -> str:
    return render_at(table, "shy_bear/family.html")


@blueprint.post("/t/<table_id>/family")
@at_table()
def choose(table: Table) -> ResponseReturnValue:
    form = request.form
    command = ChooseFamilyPlay("off" not in form, Player(form.get("child", "")) or None, "helper" in form)
    voice = "ja-easy" if command.on else "ja"
    if visitor().lang != "ja" or visitor().voice == voice:
        return carry_out(table, command)
    submit(table, forms.actor(), command)
    answer = go_to(url_for("play.page", table_id=table.info.id))
    site().edition.remember_voice(answer, voice)
    return answer
