"""Flask without the steps that this app never needs, since every move would wait for them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from flask import Flask, Request
from flask.sessions import NullSession, SessionInterface
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, MapAdapter, Rule
from werkzeug.utils import cached_property

from .guards.checks import FORM_BYTES


class _Request(Request):
    @cached_property
    def form(self) -> ImmutableMultiDict[str, str]:
        """A short, plain form is read at once. Anything else goes through Werkzeug's parser and its limits."""
        kind, length = self.environ.get("CONTENT_TYPE", ""), self.environ.get("CONTENT_LENGTH", "")
        if kind.startswith("application/x-www-form-urlencoded") and length.isdecimal() and int(length) <= FORM_BYTES:
            self.files = ImmutableMultiDict()
            try:
                text = self.environ["wsgi.input"].read(int(length)).decode()
            except UnicodeDecodeError:
                return ImmutableMultiDict()
            return ImmutableMultiDict(parse_qsl(text, keep_blank_values=True, errors="werkzeug.url_quote"))
        return super().form


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


@lru_cache(maxsize=1024)
def _posted_to(routes: Map, path: str) -> tuple[Rule, Mapping[str, Any]]:
    return routes.bind("").match(path, "POST", return_rule=True)


class _PostAdapter(MapAdapter):
    def match(self, *arguments: Any, **options: Any) -> Any:
        """A table posts to one address all night, so its route is remembered. A miss is left to Werkzeug."""
        if not arguments and options == {"return_rule": True}:
            with suppress(HTTPException):
                rule, values = _posted_to(self.map, self.path_info)
                return rule, dict(values)
        return super().match(*arguments, **options)


class LeanFlask(Flask):
    request_class = _Request
    session_interface = _NoSessions()

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is asynchronous."""
        return func

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """The edition checks the host, and no route depends on it."""
        if request is None:
            return None
        host, query = request.environ.get("HTTP_HOST", ""), request.query_string.decode(errors="replace")
        adapter = _PostAdapter if request.method == "POST" else MapAdapter
        return adapter(self.url_map, host, request.root_path, "", request.scheme, request.path, request.method, query)
