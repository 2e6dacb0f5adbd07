"""What the pages about groups share."""

from typing import Any

from flask import g, render_template

from ...groups.roster import Access


def render_group(template: str, **context: Any) -> str:
    """A page about the group that `in_group` let the visitor into."""
    return render_template(f"groups/{template}.html", group=g.group, keeps=g.group.access is Access.KEEPER, **context)
