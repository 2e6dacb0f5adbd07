"""Static files, as they are. Their addresses hold a version, so a browser keeps each until any of them changes."""

import gzip
import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Flask, Response, abort, current_app, request, url_for

from .screen import Screen

# Python's own table comes from the registry on Windows, where .js is sometimes text/plain.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".txt": "text/plain",
}

blueprint = Blueprint("assets", __name__)


class Assets(NamedTuple):
    files: dict[str, bytes]
    version: str  # One for them all, so that a script or a stylesheet can name another by a relative address.


def folders(name: str, screens: Mapping[str, type[Screen]]) -> list[Path]:
    """Where `templates` or `static` is: in the package once installed, beside it in a checkout, or with a game."""
    package = Path(__file__).parents[2]
    ours = package / name if (package / name).is_dir() else package.parent / name
    return [ours, *(screen.folder / name for screen in screens.values() if screen.folder)]


def install(app: Flask, screens: Mapping[str, type[Screen]]) -> None:
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in folders("static", screens)
        for path in sorted(folder.rglob("*.*"))
        if path.suffix in TYPES
    }
    app.extensions["assets"] = Assets(files, hashlib.sha256(b"".join(files.values())).hexdigest()[:8])
    app.jinja_env.globals["THEMES"] = [name for game in screens if (name := f"{game}/theme.css") in files]
    app.register_blueprint(blueprint)


def asset_url(name: str) -> str:
    return url_for("assets.static_file", version=current_app.extensions["assets"].version, name=name)


@blueprint.get("/static/<version>/<path:name>")
def static_file(version: str, name: str) -> Response:
    assets: Assets = current_app.extensions["assets"]
    if name not in assets.files:
        abort(404)
    response = Response(assets.files[name], mimetype=TYPES[Path(name).suffix])
    if request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(assets.files[name]))
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    # A page that was open during an upgrade still asks for the version before.
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if version == assets.version else "no-store"
    return response
