"""Making a group, starting its nights, and renaming or deleting it."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...groups.new_night import regulars_at
from ...groups.roster import Access, Group, Regular
from ...play.groups import DeleteGroup, RenameGroup, change_group, just_made_elsewhere, last_table_of
from ...play.hosting import KeepAsGroup
from ...play.new_tables import NewGroup, NewNight
from ...play.submit import submit
from ...play.table import Table
from ..guards import forms
from ..guards.access import Role, at_table
from ..guards.groups import in_group, my_groups
from ..guards.visitor import visitor
from ..site import site
from ..views.errors import status_of
from ..views.group_pages import render_group
from ..views.render import render_at
from ..views.table_view import TableView
from .home import go_to_new_table

blueprint = Blueprint("groups", __name__)


@blueprint.route("/groups/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    """A group, with its first table."""
    if request.method != "POST":
        return render_template("groups/new.html")
    try:
        return go_to_new_table(NewGroup(*(request.form.get(field, "") for field in ("game", "name", "title", "names"))))
    except Problem as problem:
        return render_template("groups/new.html", problem=problem), status_of(problem)


@blueprint.route("/t/<table_id>/host/group", methods=["GET", "POST"])
@at_table(Role.HOST)
def adopt(table: Table) -> ResponseReturnValue:
    problem = None
    if request.method == "POST":
        try:
            submit(table, forms.actor(), KeepAsGroup(request.form.get("group", ""), request.form.get("title", "")))
        except Problem as refusal:
            problem = refusal
    if site().store.groups.exists(table.info.group):
        return redirect(url_for("league.league", group_id=table.info.group), 303)
    kept = [group for group in my_groups() if group.access is Access.KEEPER]
    return render_at(table, "groups/adopt.html", kept=kept, problem=problem), status_of(problem) if problem else 200


@blueprint.route("/g/<group_id>/night", methods=["GET", "POST"])
@in_group(Access.REGULAR)
def night(group: Group) -> ResponseReturnValue:
    if request.method != "POST":
        return _night_page(group)
    form = request.form
    command = NewNight(
        form.get("game", ""),
        group=group.id,
        came=form.getlist("regular"),
        newcomers=form.get("names", ""),
        rival=form.get("rival"),
    )
    try:
        return go_to_new_table(command)
    except Problem as problem:
        return _night_page(group, problem), status_of(problem)


def _night_page(group: Group, problem: Problem | None = None) -> str:
    store, device = site().store, visitor().device
    roster, last = store.groups.roster(group.id), last_table_of(store, group.id, device)
    usual = regulars_at(roster, last) if last else []
    regulars = store.groups.regulars(group.id)
    own = roster.among([store.groups.regular_on(group.id, device), *request.form.getlist("regular")])
    others = [regular for regular in dict.fromkeys([*regulars.offered(), *own]) if regular not in usual]
    return render_group(
        "night",
        usual=usual,
        others=others,
        has_more=len(usual) + len(others) < regulars.count(),
        came=roster.among(request.form.getlist("regular")) if problem else usual,
        game_id=last.games[-1].game if last and last.games else last and last.game_id,
        rival=just_made_elsewhere(store, group.id, device),
        problem=problem,
    )


@blueprint.route("/g/<group_id>/settings", methods=["GET", "POST"])
@in_group(Access.KEEPER)
def settings(group: Group) -> ResponseReturnValue:
    if request.method != "POST":
        return render_group("settings")
    try:
        change_group(site().tables, group.id, forms.actor(), RenameGroup(request.form.get("title", "")))
    except Problem as problem:
        return render_group("settings", problem=problem), status_of(problem)
    return redirect(url_for("league.league", group_id=group.id), 303)


@blueprint.route("/g/<group_id>/delete", methods=["GET", "POST"])
@in_group(Access.KEEPER)
def delete(group: Group) -> ResponseReturnValue:
    if request.method != "POST":
        return render_group("delete")
    change_group(site().tables, group.id, forms.actor(), DeleteGroup())
    return redirect(url_for("home.home"), 303)


@blueprint.app_template_global()
def has_group(table: TableView) -> bool:
    return site().store.groups.exists(table.group)


@blueprint.app_template_global()
def group_of(table: TableView) -> Group | None:
    """If this visitor may see it."""
    return next(iter(my_groups(table.group)), None) if table.group else None


@blueprint.app_template_global()
def absent_regulars(table: TableView) -> list[Regular]:
    if (group := group_of(table)) is None:
        return []
    roster = site().store.groups.roster(group.id)
    here = roster.among(person.member for person in table.people.values())
    return [regular for regular in site().store.groups.regulars(group.id).offered() if regular not in here]
