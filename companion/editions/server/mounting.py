"""Living under a path, such as https://club.example/cards."""

from collections.abc import Iterable
from urllib.parse import quote, urlencode
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, redirect

from ...games.interface import Problem
from .cookies import DEVICE_COOKIE, name_under

REDIRECTED = "redirected"


def mount(app: Flask, path: str) -> None:
    """Every link begins with `path`. A request may come with it or, from a proxy that strips it, without."""
    if not path:
        return
    # Were the path to begin as one of the app's own addresses does, the two could not be told apart.
    if (first := path.split("/")[1]) in {rule.rule.split("/")[1] for rule in app.url_map.iter_rules()}:
        raise Problem("serve.path_taken", path=f"/{first}")
    at_root = app.wsgi_app

    def under_path(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = environ["PATH_INFO"]
        has_path = asked == path or asked.startswith(f"{path}/")
        # A proxy that strips `/cards` and adds `/` leaves two slashes.
        environ.update(SCRIPT_NAME=path, PATH_INFO="/" + asked.removeprefix(path if has_path else "").lstrip("/"))
        if not has_path and _may_hold_its_cookie_back(request := Request(environ, shallow=True)):
            query = urlencode([*request.args.items(multi=True), (REDIRECTED, 1)])
            return redirect(f"{path}{quote(request.path)}?{query}")(environ, start_response)
        return at_root(environ, start_response)

    app.wsgi_app = under_path  # type: ignore[method-assign]


def _may_hold_its_cookie_back(request: Request) -> bool:
    """As a browser does at the app's own port, with the path left off. A new cookie would cost it its seats."""
    is_page = request.method == "GET" and "text/html" in request.accept_mimetypes.values()
    has_cookie = name_under(request.script_root, DEVICE_COOKIE) in request.cookies
    return is_page and not has_cookie and REDIRECTED not in request.args
