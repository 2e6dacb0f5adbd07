"""What the pages about groups share."""

from typing import Any

from flask import g, render_template

from ...groups.new_night import last_table
from ...groups.roster import Group
from ...storage.store import DamagedTable
from ...tables.info import TableInfo
from ..guards.visitor import visitor
from ..site import site


def render_group(template: str, **context: Any) -> str:
    """A page about the group that `in_group` let the visitor into."""
    return render_template(f"groups/{template}.html", group=g.group, keeps=g.keeps_group, **context)


def stored_table(table_id: str | None) -> TableInfo | None:
    try:
        return site().tables.store.table(table_id) if table_id else None
    except DamagedTable:
        return None


def last_table_of(group: Group) -> TableInfo | None:
    with site().tables.store.connection() as db:
        table_id = last_table(db, group.id, visitor().device)
    return stored_table(table_id)
