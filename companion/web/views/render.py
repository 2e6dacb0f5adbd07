"""Rendering a table: the live view that its phones share, and the sheets and pages around it."""

import re
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from flask import Response, current_app, render_template, url_for
from markupsafe import Markup
from msgspec import to_builtins

from ...games import GAMES
from ...games.codec import parse_options
from ...play.command import Actor, Command
from ...play.seats import Wake
from ...play.submit import submit
from ...play.table import Table
from ...storage.database import StorageError
from ...tables.info import GameInfo
from ...words.animal_names import called
from ...words.page_voices import page_voice
from ...words.voice import Voice
from ..guards.access import me, my_role
from ..guards.forms import actor
from ..guards.visitor import visitor, voice
from ..site import site
from .live import Channel
from .sample import guide_at
from .screen import Screen
from .table_view import TableView


def screen_of(table: Table, say: Voice, game: GameInfo | None = None, moves: int | None = None) -> Screen:
    """The latest game as it stands, or else `game` after this many moves."""
    return site().screens[(game or table.info.games[-1]).game](table, say, game, moves)


def _url_at_table(at_table: str, endpoint: str, **values: Any) -> str:
    """`url_for` in a template about one table, whose id goes without saying."""
    if current_app.url_map.is_endpoint_expecting(endpoint, "table_id"):
        values.setdefault("table_id", at_table)
    return url_for(endpoint, **values)


def shared_context(table: Table, say: Voice) -> dict[str, Any]:
    """What every template about a table is given. Nothing here depends on who is looking."""
    info, game, seen = table.info, GAMES[table.info.game_id], table.seen
    play = None if info.plan else screen_of(table, say)
    options = to_builtins(play.options if play else parse_options(game, info.plan and info.plan.options))
    return {
        "say": say,
        "table": TableView.of(info, table.announcement),
        "names": say.names,
        "game": game,
        "play": play,
        "sample": guide_at(table),
        "options": options,
        # A game whose rules depend on the direction has it as an option.
        "clockwise": options.get("direction", info.settings.get("direction")) == "clockwise",
        "version": f"{seen.game}.{seen.version}",
        "seen": seen.checksums,
        "url_for": partial(_url_at_table, info.id),
        "join_url": lambda: site().edition.join_url(info),
    }


def render_view(table: Table, channel: Channel, stamp: int) -> str:
    say = page_voice(channel.voice, called(table.info.people, channel.voice))
    template = current_app.jinja_env.get_template(f"live/{channel.view}.html")
    html = template.render(shared_context(table, say), stamp=stamp)
    # One line, because a line break would end the stream's event.
    return re.sub(r"[\r\n][\r\n ]*", " ", html).replace(" >", ">")


def render_at(table: Table, template: str | list[str], **context: Any) -> str:
    """A page or sheet about a table, for this visitor alone."""
    shared = shared_context(table, voice())
    return render_template(template, **{**shared, "me": me(table), "role": my_role(table), **context})  # type: ignore[arg-type]


def wake(table: Table) -> None:
    """Before its code is shown, where other devices can join. On a full disk the page must still open."""
    if "joining" in current_app.blueprints:
        with suppress(StorageError):
            submit(table, Actor(visitor().device), Wake())


def live_page(table: Table, view: Literal["table", "board"]) -> str:
    """The page around a live view. The view is rendered afresh, in case the computer's address has changed."""
    wake(table)
    html = site().live.view(table, Channel(view, visitor().voice), fresh=True)
    return render_at(table, f"{view}.html", view=Markup(html))


def carry_out(table: Table, command: Command) -> Response:
    """The answer is the present view, so that the phone need not wait for its stream."""
    submit(table, actor(), command)
    return Response(site().live.view(table, Channel("table", visitor().voice)), headers={"X-View": "table"})


def sheet(html: str, status: int = 200) -> Response:
    """The answer to a post that leads on to a sheet."""
    return Response(html, status, headers={"HX-Retarget": "#sheet-body"})


def notice(html: str, status: int = 200) -> Response:
    """Shown over everything else, so that a half-filled sheet stays as it is."""
    return Response(html, status, headers={"HX-Retarget": "#notice-body", "HX-Reswap": "innerHTML"})
