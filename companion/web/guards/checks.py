"""What every request must pass, and what every answer carries."""

from collections.abc import Callable
from hmac import compare_digest

from flask import Response, current_app, request
from flask.typing import ResponseReturnValue

from ...tables.refusals import Forbidden
from ..site import site
from .visitor import visitor

FORM_BYTES = 100_000

View = Callable[..., ResponseReturnValue]

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def check_request() -> None:
    here = site()
    here.edition.check_request()
    if request.method != "POST":
        return
    request.max_content_length = most_bytes(current_app.view_functions.get(request.endpoint or ""))
    device, token, _ = visitor()
    if not compare_digest(request.form.get("token", "").encode(), token.encode()):
        raise Forbidden("guard.cross_site")
    here.rates.posts.spend(device)


def most_bytes(view: object) -> int:
    """How long a post to this route may be."""
    return FORM_BYTES + getattr(view, "upload_bytes", 0)


def takes_upload(file_bytes: int) -> Callable[[View], View]:
    """Lets a route take a file. Every other post is held to FORM_BYTES."""

    def mark(view: View) -> View:
        vars(view)["upload_bytes"] = file_bytes
        return view

    return mark


def heavy(view: View) -> View:
    """Marks a route whose work grows with a file or a history. On a server, such requests take turns."""
    vars(view)["is_heavy"] = True
    return view


def is_heavy(view: object) -> bool:
    return hasattr(view, "is_heavy")


def add_headers(response: Response) -> Response:
    if request.endpoint == "assets.static_file" and response.status_code == 200:
        # Our own files need no policy, and on a cold page its copies would outweigh a stylesheet.
        return response
    response.headers.extend(HEADERS)
    # Nothing but assets is kept, so that the back button shows the present.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
