"""Knowing a browser again: a random cookie names its device, and others hold its language and card."""

import hashlib
import re
import secrets
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Response, g, request

from ...web.edition import Visitor
from ...web.site import site
from ...words.voice import VOICES
from .addresses import Addresses

DEVICE_COOKIE = "kumakuku_device"
LANGUAGE_COOKIE = "kumakuku_language"
CARD_COOKIE = "kumakuku_card"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers keep one.
_SECRET = re.compile(r"[\w-]{22}", re.ASCII)


class Browser(NamedTuple):
    secret: str
    is_new: bool
    visitor: Visitor


def name_under(path: str, name: str) -> str:
    """Under a path a cookie has a name of its own, since the browser also sends those of the paths above."""
    return name + path.replace("/", ".")


def browser() -> Browser:
    if "browser" not in g:
        held = _held_secret()
        secret = held or secrets.token_urlsafe(16)
        g.browser = Browser(secret, not held, Visitor(_hashed("device", secret), _hashed("token", secret), _voice()))
    found: Browser = g.browser
    return found


def _own_cookie(name: str) -> str:
    return request.cookies.get(name_under(request.script_root, name), "")


def scanned_card() -> str:
    """The key on the box's card that this browser last opened, if any."""
    return _own_cookie(CARD_COOKIE)


def _held_secret() -> str | None:
    if _SECRET.fullmatch(own := _own_cookie(DEVICE_COOKIE)):
        return own
    # Release 1.0 set it for the whole host. One that has never been here belongs to another Kumakuku.
    shared = request.cookies.get(DEVICE_COOKIE, "")
    return shared if _SECRET.fullmatch(shared) and _has_been_here(_hashed("device", shared)) else None


def _has_been_here(device: str) -> bool:
    store = site().store
    if device in store.owners or store.table_count(device):
        return True
    return bool(store.groups.seen_by(device, None, is_owner=False))


def _hashed(use: str, secret: str) -> str:
    """The database holds only a hash, so a copy of it impersonates nobody."""
    return hashlib.sha256(f"{use}:{secret}".encode()).hexdigest()[:24]


def _chosen_voice() -> str | None:
    return _own_cookie(LANGUAGE_COOKIE) or request.cookies.get(LANGUAGE_COOKIE)


def _voice() -> str:
    wanted = (_chosen_voice(), *(tag[:2].lower() for tag in request.accept_languages.values()))
    return next((voice for voice in wanted if voice in VOICES), "en")


def set_cookie(response: Response, name: str, value: str, addresses: Addresses) -> None:
    public = urlsplit(addresses.public_url or "")
    through_https_proxy = public.scheme == "https" and urlsplit(request.host_url).hostname == public.hostname
    secure = request.is_secure or through_https_proxy
    name, path = name_under(request.script_root, name), request.script_root or "/"
    response.set_cookie(name, value, COOKIE_SECONDS, path=path, httponly=True, samesite="Lax", secure=secure)


def remember_device(response: Response, addresses: Addresses) -> None:
    """Every whole page renews the cookies, so that a regular's never run out."""
    # A cross-site post arrives without its cookie, and must not be able to replace it.
    if request.method != "GET" or "browser" not in g:
        return
    is_page = response.mimetype == "text/html" and response.status_code == 200 and "HX-Request" not in request.headers
    if is_page or browser().is_new:
        set_cookie(response, DEVICE_COOKIE, browser().secret, addresses)
    if is_page and request.script_root and request.cookies.get(DEVICE_COOKIE) == browser().secret:
        response.delete_cookie(DEVICE_COOKIE)
    if is_page and _chosen_voice():
        set_cookie(response, LANGUAGE_COOKIE, browser().visitor.voice, addresses)
