"""What every request must pass, and what every answer carries."""

from hmac import compare_digest
from urllib.parse import urlsplit

from flask import Response, request

from ..games.interface import Problem
from ..tables.limits import RECORD_BYTES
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
    if not site().addresses.answers_to(request.headers.get("Host", "")):
        raise Problem("guard.host")
    if request.method != "POST":
        return
    request.max_content_length = UPLOAD_BYTES if request.mimetype == "multipart/form-data" else FORM_BYTES
    origin = request.headers.get("Origin")
    if origin and origin != site().addresses.public_url and origin.partition("://")[2] != urlsplit(request.url).netloc:
        raise Forbidden("guard.cross_site")
    if visitor().is_new:
        raise Forbidden("guard.no_cookie")
    if not compare_digest(request.form.get("token", "").encode(), visitor().token.encode()):
        raise Forbidden("guard.cross_site")
    site().rates.posts.spend(visitor().device)


def add_headers(response: Response) -> Response:
    response.headers.extend(HEADERS)
    # Nothing but assets is kept, so that the back button shows the present.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
