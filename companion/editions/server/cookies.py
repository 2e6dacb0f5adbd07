"""Knowing a browser again: a random cookie names its device, and another holds its language."""

import hashlib
import re
import secrets
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Response, g, request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header, parse_cookie

from ...web.edition import Visitor
from ...words.voice import VOICES
from .addresses import Addresses

DEVICE_COOKIE = "kumakuku_device"
LANGUAGE_COOKIE = "kumakuku_language"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers keep one.
_SECRET = re.compile(r"[\w-]{22}", re.ASCII)


class Browser(NamedTuple):
    secret: str
    is_new: bool
    visitor: Visitor


def browser() -> Browser:
    found: Browser | None = g.get("browser")
    if found is None:
        found = _recognise(request.environ.get("HTTP_COOKIE", ""), request.environ.get("HTTP_ACCEPT_LANGUAGE", ""))
        if found.is_new:
            found = _with_secret(secrets.token_urlsafe(16), True, found.visitor.voice)
        g.browser = found
    return found


@lru_cache(maxsize=512)
def _recognise(cookie_header: str, accept_language: str) -> Browser:
    """A phone sends the same two headers all night."""
    cookies = parse_cookie(cookie_header)
    accepted = parse_accept_header(accept_language, LanguageAccept).values()
    wanted = (cookies.get(LANGUAGE_COOKIE), *(tag[:2].lower() for tag in accepted))
    voice = next((voice for voice in wanted if voice in VOICES), "en")
    secret = cookies.get(DEVICE_COOKIE, "")
    return _with_secret(secret, not _SECRET.fullmatch(secret), voice)


def _with_secret(secret: str, is_new: bool, voice: str) -> Browser:
    """The database holds only a hash, so a copy of it impersonates nobody."""
    device, token = (hashlib.sha256(f"{use}:{secret}".encode()).hexdigest()[:24] for use in ("device", "token"))
    return Browser(secret, is_new, Visitor(device, token, voice))


def set_cookie(response: Response, name: str, value: str, addresses: Addresses) -> None:
    public = urlsplit(addresses.public_url or "")
    through_https_proxy = public.scheme == "https" and urlsplit(request.host_url).hostname == public.hostname
    secure = request.is_secure or through_https_proxy
    response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure)


def remember_device(response: Response, addresses: Addresses) -> None:
    """Every whole page renews the cookies, so that a regular's never run out."""
    # A cross-site post arrives without its cookie, and must not be able to replace it.
    if request.method != "GET" or "browser" not in g:
        return
    is_page = response.mimetype == "text/html" and response.status_code == 200 and "HX-Request" not in request.headers
    if is_page or browser().is_new:
        set_cookie(response, DEVICE_COOKIE, browser().secret, addresses)
    if is_page and LANGUAGE_COOKIE in request.cookies:
        set_cookie(response, LANGUAGE_COOKIE, browser().visitor.voice, addresses)
