"""Rendering a table: the live view that its phones share, and the sheets and pages around it."""

from typing import Any, Literal

from flask import Response, render_template
from jinja2 import Environment
from markupsafe import Markup

from ..games import GAMES
from ..games.codec import dump, parse_options
from ..tables.table import Table
from ..words.voice import Voice
from .access import me, my_role
from .addresses import Addresses
from .live import Channel
from .screens import SCREENS
from .site import site
from .visitor import visitor


def shared_context(table: Table, say: Voice, addresses: Addresses) -> dict[str, Any]:
    """What every template about a table is given. Nothing here depends on who is looking."""
    info, game = table.info, GAMES[table.info.game_id]
    play = None if info.plan else SCREENS[game.id](table, say)

    return {
        "say": say,
        "table": table,
        "info": info,
        "names": say.names,
        "game": game,
        "play": play,
        "options": dump(play.options if play else parse_options(game, info.plan and info.plan.options)),
        "version": f"{play.info.number}.{play.log.version}" if play else f"{info.games_started}.0",
        "base": f"/t/{info.id}",
        "join_url": lambda: addresses.join_url(info),
    }


def render_view(jinja: Environment, addresses: Addresses, table: Table, channel: Channel, stamp: int) -> str:
    say = Voice(channel.lang, table.info.names, html=True)
    html = jinja.get_template(f"live/{channel.view}.html").render(shared_context(table, say, addresses), stamp=stamp)
    # One line, because a line break would end the stream's event.
    return html.replace("\n", " ").replace("\r", " ")


def render_at(table: Table, template: str | list[str], **context: Any) -> str:
    """A page or sheet about a table, for this visitor alone."""
    shared = shared_context(table, visitor().say, site().addresses)
    return render_template(template, **{**shared, "me": me(table), "role": my_role(table), **context})  # type: ignore[arg-type]


def live_page(table: Table, view: Literal["table", "board"]) -> str:
    """The page around a live view. The view is rendered afresh, in case the computer's address has changed."""
    html = site().live.view(table, Channel(view, visitor().lang), fresh=True)
    return render_at(table, f"{view}.html", view=Markup(html))


def done(table: Table) -> Response:
    """The answer to a post that worked: the present view, so that the phone need not wait for its stream."""
    return Response(site().live.view(table, Channel("table", visitor().lang)), headers={"X-View": "table"})


def sheet(html: str) -> Response:
    """The answer to a post that leads on to a sheet."""
    return Response(html, headers={"HX-Retarget": "#sheet-body"})


def notice(html: str, status: int = 200) -> Response:
    """Shown over everything else, so that a half-filled sheet stays as it is."""
    return Response(html, status, headers={"HX-Retarget": "#notice-body", "HX-Reswap": "innerHTML"})
