"""Who is asking: their device, and their language."""

import hashlib
import re
import secrets
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Response, g, request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header, parse_cookie

from ..words.voice import LANGUAGES, Voice
from .site import site

DEVICE_COOKIE = "kumakuku_device"
LANGUAGE_COOKIE = "kumakuku_language"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers keep one.
_SECRET = re.compile(r"[\w-]{22}", re.ASCII)


class Visitor(NamedTuple):
    secret: str
    is_new: bool
    device: str  # What the database knows the device by, so that a copy of it impersonates nobody.
    token: str  # Sent with every post. Another site cannot read the cookie, so it cannot work this out.
    lang: str

    @property
    def say(self) -> Voice:
        """Knows the names at the table that the request is about, if any."""
        return Voice(self.lang, g.table.info.names if "table" in g else None, html=True)


def visitor() -> Visitor:
    found: Visitor | None = g.get("visitor")
    if found is None:
        headers = request.environ.get("HTTP_COOKIE", ""), request.environ.get("HTTP_ACCEPT_LANGUAGE", "")
        found = _recognise(*headers)
        if found.is_new:
            found = _with_secret(secrets.token_urlsafe(16), True, found.lang)
        g.visitor = found
    return found


@lru_cache(maxsize=512)
def _recognise(cookie_header: str, accept_language: str) -> Visitor:
    """A phone sends the same two headers all night."""
    cookies = parse_cookie(cookie_header)
    accepted = parse_accept_header(accept_language, LanguageAccept).values()
    wanted = (cookies.get(LANGUAGE_COOKIE), *(tag[:2].lower() for tag in accepted))
    lang = next((lang for lang in wanted if lang in LANGUAGES), "en")
    secret = cookies.get(DEVICE_COOKIE, "")
    return _with_secret(secret, not _SECRET.fullmatch(secret), lang)


def _with_secret(secret: str, is_new: bool, lang: str) -> Visitor:
    device, token = (hashlib.sha256(f"{use}:{secret}".encode()).hexdigest()[:24] for use in ("device", "token"))
    return Visitor(secret, is_new, device, token, lang)


def set_cookie(response: Response, name: str, value: str) -> None:
    public = urlsplit(site().addresses.public_url or "")
    through_https_proxy = public.scheme == "https" and urlsplit(request.host_url).hostname == public.hostname
    secure = request.is_secure or through_https_proxy
    response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure)


def remember_device(response: Response) -> Response:
    # A cross-site post arrives without its cookie, and must not be able to replace it.
    if request.method == "GET" and "visitor" in g and visitor().is_new:
        set_cookie(response, DEVICE_COOKIE, visitor().secret)
    return response
