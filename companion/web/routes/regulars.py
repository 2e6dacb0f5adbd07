"""A group's people: listing, adding, renaming, merging and removing them."""

import time
from contextlib import suppress

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...games.interface import Problem
from ...groups.enrolling import seat_of
from ...groups.plays import tables_since
from ...groups.roster import Access, Group, Regular, Roster
from ...tables import seating
from ...tables.name_lists import names_in
from ..guards.groups import in_group, known_regular
from ..site import site
from ..views.errors import status_of
from ..views.group_pages import render_group

# A new name reaches the tables that have played this lately. Older ones keep the names that they were played under.
RENAMED_AT_TABLES_FOR = 24 * 3600

blueprint = Blueprint("regulars", __name__, url_prefix="/g/<group_id>/people")


def _roster(group: Group) -> Roster:
    """For reading only."""
    with site().tables.store.connection() as db:
        return Roster(db, group.id)


def _to_people(group: Group) -> ResponseReturnValue:
    return redirect(url_for("regulars.people", group_id=group.id), 303)


@blueprint.get("")
@in_group(Access.REGULAR)
def people(group: Group) -> str:
    return render_group("people", people=_roster(group).present)


@blueprint.post("")
@in_group(Access.KEEPER)
def add(group: Group) -> ResponseReturnValue:
    try:
        with site().tables.store.transaction() as db:
            Roster(db, group.id).add_typed(names_in(request.form.get("names", "")))
    except Problem as problem:
        return render_group("people", people=_roster(group).present, problem=problem), status_of(problem)
    return _to_people(group)


@blueprint.get("/<regular_id>/edit")
@in_group(Access.KEEPER)
def edit(group: Group, regular_id: str) -> ResponseReturnValue:
    # Going back after a merge or a removal leads here.
    is_present = any(regular.id == regular_id for regular in _roster(group).present)
    return _edit_page(group, regular_id) if is_present else _to_people(group)


def _edit_page(group: Group, regular_id: str, **problems: Problem) -> str:
    roster = _roster(group)
    return render_group("edit", who=known_regular(roster, regular_id), people=roster.present, problems=problems)


@blueprint.post("/<regular_id>/edit")
@in_group(Access.KEEPER)
def rename(group: Group, regular_id: str) -> ResponseReturnValue:
    try:
        with site().tables.store.transaction() as db:
            roster = Roster(db, group.id)
            renamed = roster.rename(known_regular(roster, regular_id), request.form.get("name", ""))
    except Problem as problem:
        return _edit_page(group, regular_id, name=problem), status_of(problem)
    _rename_at_tables(roster, renamed)
    return _to_people(group)


def _rename_at_tables(roster: Roster, regular: Regular) -> None:
    with site().tables.store.connection() as db:
        table_ids = tables_since(db, roster.group_id, time.time() - RENAMED_AT_TABLES_FOR)
    for table_id in table_ids:
        # Where someone else has the name, or the table is damaged, the old one stays.
        with suppress(Problem):
            if table := site().tables.table(table_id):
                with table.lock:
                    if not table.deleted and (player := seat_of(roster, table.info, regular)):
                        table.update(seating.rename(table.info, player, regular.name))


@blueprint.post("/<regular_id>/merge")
@in_group(Access.KEEPER)
def merge(group: Group, regular_id: str) -> ResponseReturnValue:
    try:
        with site().tables.store.transaction() as db:
            roster = Roster(db, group.id)
            double, into = (known_regular(roster, each) for each in (regular_id, request.form.get("into", "")))
            if double != into:  # A second tap finds them merged.
                roster.merge(double, into)
    except Problem as problem:
        return _edit_page(group, regular_id, merge=problem), status_of(problem)
    _rename_at_tables(roster, into)
    return _to_people(group)


@blueprint.post("/<regular_id>/remove")
@in_group(Access.KEEPER)
def remove(group: Group, regular_id: str) -> ResponseReturnValue:
    with site().tables.store.transaction() as db:
        roster = Roster(db, group.id)
        # Not whoever they have since been merged into, whom the keeper was not asked about.
        if (regular := roster.get(regular_id)) and regular.id == regular_id:
            roster.remove(regular)
    return _to_people(group)
