"""Writes outside the log happen once, and only on the table as their sender saw it."""

from functools import wraps
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from ...play.table import Table
from ...tables.info import TableInfo
from ...tables.refusals import Outdated
from ...tables.seen import Subject, changed
from ..views.render import done
from .checks import View


def once(view: View) -> View:
    """Goes under `at_table`. A phone that never got its answer sends the post again, perhaps much later."""

    @wraps(view)
    def guarded(table: Table, **arguments: Any) -> ResponseReturnValue:
        post_id = request.form.get("id", "")[:64]
        if post_id and post_id in table.recent_posts:
            return done(table)
        answer = view(table, **arguments)
        table.recent_posts.append(post_id)
        return answer

    return guarded


def what_changed(table: Table, *subjects: Subject) -> Subject | None:
    return changed(request.form.get("seen", ""), table.seen, subjects)


def check_seen(table: Table, *subjects: Subject) -> None:
    if subject := what_changed(table, *subjects):
        raise Outdated(f"outdated.{subject}")


def update_as_seen(table: Table, wanted: TableInfo, *subjects: Subject) -> None:
    """Wanting what another phone has just made so is a quiet success."""
    if wanted != table.info or wanted.playing != table.info.playing:  # Equal dicts may differ in order.
        check_seen(table, *subjects)
        table.update(wanted)
