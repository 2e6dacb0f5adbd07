"""A group's people: listing, adding, renaming, merging and removing them."""

from functools import partial

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...groups.roster import Access, Group
from ...play.groups import AddRegulars, GroupCommand, MergeRegulars, RemoveRegular, RenameRegular, change_group
from ..guards import forms
from ..guards.groups import in_group
from ..site import site
from ..views.errors import status_of
from ..views.group_pages import render_group
from ..views.paging import page_read

PEOPLE_ON_A_PAGE = 50

blueprint = Blueprint("regulars", __name__, url_prefix="/g/<group_id>/people")


def _to_people(group: Group, showing: str | None = None) -> ResponseReturnValue:
    """At the page that has this regular on it, or else the last, where newcomers are."""
    before = site().store.groups.regulars(group.id).count_before(showing)
    page = before // PEOPLE_ON_A_PAGE + 1 if before >= PEOPLE_ON_A_PAGE else None
    return redirect(url_for("regulars.people", group_id=group.id, page=page), 303)


def _carry_out(group: Group, command: GroupCommand, showing: str | None = None) -> ResponseReturnValue:
    change_group(site().tables, group.id, forms.actor(), command)
    return _to_people(group, showing)


@blueprint.get("")
@in_group(Access.REGULAR)
def people(group: Group) -> str:
    return _people_page(group)


def _people_page(group: Group, problem: Problem | None = None) -> str:
    regulars, typed = site().store.groups.regulars(group.id), request.args.get("name", "").strip()
    page = page_read(regulars.count(typed), PEOPLE_ON_A_PAGE, partial(regulars.listed, typed))
    return render_group("people", page=page, typed=typed, problem=problem)


@blueprint.post("")
@in_group(Access.KEEPER)
def add(group: Group) -> ResponseReturnValue:
    try:
        return _carry_out(group, AddRegulars(request.form.get("names", "")))
    except Problem as problem:
        return _people_page(group, problem), status_of(problem)


@blueprint.get("/<regular_id>/edit")
@in_group(Access.KEEPER)
def edit(group: Group, regular_id: str) -> ResponseReturnValue:
    # Going back after a merge or a removal leads here.
    is_present = any(regular.id == regular_id for regular in site().store.groups.roster(group.id).among([regular_id]))
    return _edit_page(group, regular_id) if is_present else _to_people(group, regular_id)


def _edit_page(group: Group, regular_id: str, **problems: Problem) -> str:
    roster = site().store.groups.roster(group.id)
    return render_group("edit", who=roster.known(regular_id), people=roster.present, problems=problems)


@blueprint.post("/<regular_id>/edit")
@in_group(Access.KEEPER)
def rename(group: Group, regular_id: str) -> ResponseReturnValue:
    try:
        return _carry_out(group, RenameRegular(regular_id, request.form.get("name", "")), regular_id)
    except Problem as problem:
        return _edit_page(group, regular_id, name=problem), status_of(problem)


@blueprint.post("/<regular_id>/merge")
@in_group(Access.KEEPER)
def merge(group: Group, regular_id: str) -> ResponseReturnValue:
    try:
        return _carry_out(group, MergeRegulars(regular_id, request.form.get("into", "")), regular_id)
    except Problem as problem:
        return _edit_page(group, regular_id, merge=problem), status_of(problem)


@blueprint.post("/<regular_id>/remove")
@in_group(Access.KEEPER)
def remove(group: Group, regular_id: str) -> ResponseReturnValue:
    return _carry_out(group, RemoveRegular(regular_id), regular_id)
