"""Living under a path, such as https://club.example/cards."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from ...games.interface import Problem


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
        if asked == path or asked.startswith(f"{path}/"):
            asked = asked.removeprefix(path)
        # A proxy that strips `/cards` and adds `/` leaves two slashes.
        environ.update(SCRIPT_NAME=path, PATH_INFO="/" + asked.lstrip("/"))
        return at_root(environ, start_response)

    app.wsgi_app = under_path  # type: ignore[method-assign]
