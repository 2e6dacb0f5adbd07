"""`companion serve`: run the app."""

import errno
import io
import re
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit

import click

from ..games.interface import Problem
from ..words.voice import Voice
from .data_folder import data_option, sole_store
from .logs import keep_logs_clean
from .owner_link import left_for_the_command
from .terminal import echo, fail, terminal_language

_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)*/?", re.ASCII)


@click.command(context_settings={"auto_envvar_prefix": "KUMAKUKU"})
@click.option("--host", default="0.0.0.0", metavar="H", help="The address to listen on. Default: all of them.")
@click.option("--port", type=click.IntRange(0, 65535), default=8021, metavar="N", help="The port. Default: 8021.")
@data_option
@click.option("--public-url", metavar="URL", help="The address that QR codes hold, such as https://club.example/cards.")
@click.option("--trust-proxy", metavar="ADDRESS", help="Believe X-Forwarded headers from the proxy at this address.")
@click.option("--invite-only", is_flag=True, help="Only the owner, and devices that scan their card, may make tables.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--show-owner-link", is_flag=True, help="Print the owner's link even if the output is not a terminal.")
def serve(
    host: str,
    port: int,
    data: Path,
    public_url: str | None,
    trust_proxy: str | None,
    invite_only: bool,
    no_browser: bool,
    show_owner_link: bool,
) -> None:
    """Run the app, and show how phones can join. Each option can be set in the environment, as in KUMAKUKU_PORT."""
    # Imported here, so that the other commands start without them.
    from ..editions.server.addresses import Addresses
    from ..editions.server.edition import ServerEdition
    from ..editions.server.mounting import mount
    from ..editions.server.run import run
    from ..play.sweeping import kept_swept
    from ..screens import screens
    from ..web.app import create_app

    keep_logs_clean()
    try:
        public_url = public_url and _checked_url(public_url)
        with sole_store(data) as store, _listen(host, port) as listener:
            bound = listener.getsockname()
            addresses = Addresses(bound[0], bound[1], public_url)
            edition = ServerEdition(addresses, invite_only=invite_only)
            app = create_app(store, edition, screens())
            mount(app, addresses.path)
            owner_path = f"{addresses.path}/owner/{edition.owner_token}"
            owner_link = addresses.for_this_computer() + owner_path
            shown = owner_link if show_owner_link or sys.stdout.isatty() else None
            with left_for_the_command(data, (addresses.public_origin or addresses.for_this_computer()) + owner_path):
                _welcome(public_url or addresses.for_phones(), shown, data, loopback=addresses.is_loopback)
                if not no_browser:
                    threading.Thread(target=webbrowser.open, args=[owner_link], daemon=True).start()
                with kept_swept(app.extensions["site"].tables):
                    run(app, listener, trust_proxy)
    except Problem as problem:
        fail(problem)


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isascii()
    except ValueError:
        usable = False
    if not usable or not _PLAIN_PATH.fullmatch(parts.path) or parts.query or parts.fragment or parts.username:
        raise Problem("serve.bad_url", url=url)
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"


def _listen(host: str, port: int) -> socket.socket:
    try:
        both_families = host == "::" and socket.has_dualstack_ipv6()
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both_families)
    except (OSError, UnicodeError, TypeError) as error:
        busy = getattr(error, "errno", None) == errno.EADDRINUSE
        raise Problem("serve.port_busy" if busy else "serve.cannot_listen", host=host, port=port) from error
    # Connections inherit this. Without it, a small answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _welcome(for_phones: str | None, owner_link: str | None, data: Path, *, loopback: bool) -> None:
    say = Voice(terminal_language())
    echo(say("serve.running"))
    if for_phones:
        _print_qr_code(for_phones)
        echo(say("serve.for_phones", url=for_phones))
    else:
        echo(say("serve.loopback" if loopback else "serve.no_network"))
    echo(say("serve.for_owner", url=owner_link) if owner_link else say("serve.ask_for_link"))
    echo(say("serve.data", folder=data))
    echo(say("serve.stop"))


def _print_qr_code(url: str) -> None:
    import qrcode

    from ..editions.server.addresses import for_scanning

    code = qrcode.QRCode(border=2)
    code.add_data(for_scanning(url + "/"))
    code.print_ascii(blocks := io.StringIO(), invert=True)
    try:
        blocks.getvalue().encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        # No block characters in this encoding (cp932, cp1252), so paint spaces instead.
        for row in code.get_matrix():
            click.echo("".join(click.style("  ", bg="black" if dark else "bright_white") for dark in row))
    else:
        for line in blocks.getvalue().splitlines():
            click.secho(line, fg="bright_white", bg="black")
