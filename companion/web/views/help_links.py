"""A help topic's buttons: those that lead to a control which this reader has, as their table now stands."""

from typing import NamedTuple

from flask import current_app, url_for

from ...play.table import Table
from ...rulebook.app_help import ONE_PHONE, PHONES, Button, Topic
from ..guards.access import Role, my_role
from ..guards.visitor import voice


class Link(NamedTuple):
    label: str
    address: str
    sheet: str | None  # What to fetch instead, over the table.
    is_table: bool  # The control is on the table itself.


def edition() -> str:
    return PHONES if "joining" in current_app.blueprints else ONE_PHONE


def links_at(table: Table, topic: Topic) -> list[Link]:
    with table.lock:
        facts = _facts(table)
        return [_link(table, button) for button in topic.buttons if button.holds(table.info.game_id, facts)]


def _facts(table: Table) -> set[str]:
    """What a button's `when` may ask for."""
    facts = {edition(), "player" if my_role(table) >= Role.PLAYER else "watcher"}
    facts |= {name for name, is_on in table.info.settings.items() if is_on}
    if table.info.plan:
        return facts | {"lobby"}
    game = table.info.games[-1]
    if game.results:
        facts.add("result")
    if not table.log.frozen:
        facts |= {"playing" if game.winners is None else "over", "final" if game.final else "open"}
    return facts


def _link(table: Table, button: Button) -> Link:
    words, page = voice()(button.label), button.page or "play.page"
    if button.sheet:
        address = url_for(page, table_id=table.info.id, _anchor=f"sheet={button.sheet}")
        return Link(words, address, url_for("play.sheet", table_id=table.info.id, name=button.sheet), is_table=False)
    number = table.info.games[-1].number if current_app.url_map.is_endpoint_expecting(page, "number") else None
    return Link(words, url_for(page, table_id=table.info.id, number=number), None, is_table=not button.page)
