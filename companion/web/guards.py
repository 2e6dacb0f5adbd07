"""What every request must pass, and what every answer carries."""

from hmac import compare_digest

from flask import Response, request

from ..games.interface import Problem
from ..tables.limits import RECORD_BYTES
from .addresses import answers_to
from .site import site
from .visitor import visitor

FORM_BYTES = 100_000
UPLOAD_BYTES = RECORD_BYTES + FORM_BYTES

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Forbidden(Problem):
    pass


class Missing(Problem):
    pass


def check_request() -> None:
    here, host, origin = site(), request.environ.get("HTTP_HOST", ""), request.environ.get("HTTP_ORIGIN")
    if not answers_to(host, here.addresses.public_url):
        raise Problem("guard.host")
    if request.method != "POST":
        return
    request.max_content_length = UPLOAD_BYTES if request.mimetype == "multipart/form-data" else FORM_BYTES
    if origin and origin != here.addresses.public_url and origin.partition("://")[2] != host:
        raise Forbidden("guard.cross_site")
    asker = visitor()
    if asker.is_new:
        raise Forbidden("guard.no_cookie")
    if not compare_digest(request.form.get("token", "").encode(), asker.token.encode()):
        raise Forbidden("guard.cross_site")
    here.rates.posts.spend(asker.device)


def add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    # Nothing but assets is kept, so that the back button shows the present.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
