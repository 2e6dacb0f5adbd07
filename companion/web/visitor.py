"""Who is asking: their device, and their language."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from flask import Response, g, request

from ..words.voice import LANGUAGES, Voice
from .site import site

DEVICE_COOKIE = "kumakuku_device"
LANGUAGE_COOKIE = "kumakuku_language"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers keep one.
_SECRET = re.compile(r"[\w-]{22}", re.ASCII)


@dataclass
class Visitor:
    secret: str
    is_new: bool

    @cached_property
    def device(self) -> str:
        """What the database knows the device by, so that a copy of it impersonates nobody."""
        return self._digest("device")

    @cached_property
    def token(self) -> str:
        """Sent with every post. Another site cannot read the cookie, so it cannot work this out."""
        return self._digest("token")

    @cached_property
    def lang(self) -> str:
        if (chosen := request.cookies.get(LANGUAGE_COOKIE)) in LANGUAGES:
            return chosen
        wanted = (tag[:2].lower() for tag in request.accept_languages.values())
        return next((lang for lang in wanted if lang in LANGUAGES), "en")

    @property
    def say(self) -> Voice:
        """Knows the names at the table that the request is about, if any."""
        return Voice(self.lang, g.table.info.names if "table" in g else None, html=True)

    def _digest(self, purpose: str) -> str:
        return hashlib.sha256(f"{purpose}:{self.secret}".encode()).hexdigest()[:24]


def visitor() -> Visitor:
    if "visitor" not in g:
        secret = request.cookies.get(DEVICE_COOKIE, "")
        g.visitor = Visitor(secret, False) if _SECRET.fullmatch(secret) else Visitor(secrets.token_urlsafe(16), True)
    found: Visitor = g.visitor
    return found


def set_cookie(response: Response, name: str, value: str) -> None:
    public = urlsplit(site().addresses.public_url or "")
    through_https_proxy = public.scheme == "https" and urlsplit(request.host_url).hostname == public.hostname
    secure = request.is_secure or through_https_proxy
    response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure)


def remember_device(response: Response) -> Response:
    # A cross-site post arrives without its cookie, and must not be able to replace it.
    if "visitor" in g and visitor().is_new and request.method == "GET":
        set_cookie(response, DEVICE_COOKIE, visitor().secret)
    return response
