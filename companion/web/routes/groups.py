"""Making a group, starting its nights, and renaming or deleting it."""

import time

from flask import Blueprint, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from ...games.interface import Problem
from ...groups import roster as groups
from ...groups.following import follow
from ...groups.new_night import newest_table, regulars_at, seated
from ...groups.roster import Access, Group, Regular, Roster
from ...play.table import Table
from ...tables import name_lists, seating
from ...tables.info import TableInfo
from ..guards.access import Role, at_table
from ..guards.groups import allowed, in_group, my_groups
from ..guards.visitor import visitor
from ..site import site
from ..views.errors import status_of
from ..views.group_pages import last_table_of, render_group, stored_table
from ..views.once import table_once
from ..views.render import render_at
from ..views.table_view import TableView
from .home import with_host

JUST_MADE_SECONDS = 600

blueprint = Blueprint("groups", __name__)


@blueprint.record_once
def _follow_tables(state: BlueprintSetupState) -> None:
    state.app.extensions["site"].tables.store.follower = follow


@blueprint.route("/groups/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    """A group, with its first table."""
    if request.method != "POST":
        return render_template("groups/new.html")

    def store(empty: TableInfo) -> TableInfo:
        info = _with_newcomers(with_host(empty))
        return site().tables.store.save(replace(info, group=_make_group()))

    try:
        info = table_once(request.form.get("game", ""), store)
    except Problem as problem:
        return render_template("groups/new.html", problem=problem), status_of(problem)
    return redirect(url_for("play.page", table_id=info.id), 303)


def _make_group() -> str:
    with site().tables.store.transaction() as db:
        return groups.make_group(db, request.form.get("title", ""), visitor().device)


def _with_newcomers(info: TableInfo) -> TableInfo:
    for name in name_lists.names_in(request.form.get("names", "")):
        if seating.named(info, name) is None:
            info = seating.add_person(info, name)
    return info


@blueprint.route("/t/<table_id>/host/group", methods=["GET", "POST"])
@at_table(Role.HOST)
def adopt(table: Table) -> ResponseReturnValue:
    """A one-off table becomes a new group, or joins one, with the games that it has played."""
    problem = None
    if request.method == "POST" and not has_group(TableView.of(table.info)):
        try:
            chosen = request.form.get("group")
            table.update(replace(table.info, group=allowed(chosen, Access.KEEPER).id if chosen else _make_group()))
        except Problem as refusal:
            problem = refusal
    if has_group(TableView.of(table.info)):
        return redirect(url_for("league.league", group_id=table.info.group), 303)
    kept = [group for group, access in my_groups().items() if access is Access.KEEPER]
    return render_at(table, "groups/adopt.html", kept=kept, problem=problem), status_of(problem) if problem else 200


@blueprint.route("/g/<group_id>/night", methods=["GET", "POST"])
@in_group(Access.REGULAR)
def night(group: Group) -> ResponseReturnValue:
    last, store, problem = last_table_of(group), site().tables.store, None
    with store.connection() as db:
        roster = Roster(db, group.id)
        me, newest = roster.on_device(visitor().device), newest_table(db, group.id)
    rival = _just_made_elsewhere(newest)
    usual = came = regulars_at(roster, last) if last else []
    if request.method == "POST":
        ticked = map(roster.get, request.form.getlist("regular"))
        came = list(dict.fromkeys(regular for regular in ticked if regular and not regular.gone))

        def fill(empty: TableInfo) -> TableInfo:
            return store.save(replace(_with_newcomers(seated(empty, came, me, last)), group=group.id))

        try:
            if rival and request.form.get("rival", rival) != rival:
                raise Problem("group.not_made")
            return redirect(url_for("play.page", table_id=table_once(request.form.get("game", ""), fill).id), 303)
        except Problem as refusal:
            problem = refusal
    others = [regular for regular in roster.present if regular not in usual]
    game_id = last.games[-1].game if last and last.games else last and last.game_id
    page = render_group("night", usual=usual, others=others, came=came, game_id=game_id, problem=problem, rival=rival)
    return page, status_of(problem) if problem else 200


def _just_made_elsewhere(table_id: str | None) -> str | None:
    """The same id, if another phone has only just made that table: most likely for the same night."""
    info = stored_table(table_id)
    if info is None or time.time() - info.created > JUST_MADE_SECONDS:
        return None
    mine = info.devices.get(visitor().device)
    return None if mine and mine.host else info.id


@blueprint.route("/g/<group_id>/settings", methods=["GET", "POST"])
@in_group(Access.KEEPER)
def settings(group: Group) -> ResponseReturnValue:
    if request.method != "POST":
        return render_group("settings")
    try:
        with site().tables.store.transaction() as db:
            groups.rename_group(db, group.id, request.form.get("title", ""))
    except Problem as problem:
        return render_group("settings", problem=problem), status_of(problem)
    return redirect(url_for("league.league", group_id=group.id), 303)


@blueprint.route("/g/<group_id>/delete", methods=["GET", "POST"])
@in_group(Access.KEEPER)
def delete(group: Group) -> ResponseReturnValue:
    if request.method != "POST":
        return render_group("delete")
    with site().tables.store.transaction() as db:
        groups.delete_group(db, group.id)
    return redirect(url_for("home.home"), 303)


@blueprint.app_template_global()
def has_group(table: TableView) -> bool:
    """A table goes on naming a deleted group until it next changes."""
    with site().tables.store.connection() as db:
        return table.group is not None and groups.exists(db, table.group)


@blueprint.app_template_global()
def group_of(table: TableView) -> Group | None:
    """If this visitor may see it."""
    return next(iter(my_groups(table.group)), None) if table.group else None


@blueprint.app_template_global()
def absent_regulars(table: TableView) -> list[Regular]:
    if (group := group_of(table)) is None:
        return []
    with site().tables.store.connection() as db:
        roster = Roster(db, group.id)
    here = {roster.get(person.member) for person in table.people.values()}
    return [regular for regular in roster.present if regular not in here]
