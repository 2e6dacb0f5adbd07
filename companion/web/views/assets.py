"""Static files: compressed once, and cached for as long as they are unchanged."""

import gzip
import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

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
BASE_STYLES = "css/base.css"
PLAYING_SCRIPTS = ("live", "fit", "motion", "table")  # One request for the table page, which compresses better too.
BUNDLED = (".css", ".js")
# Indentation, and comments that have their lines to themselves. Phones need not be sent those.
_FOR_READERS = re.compile(rb"(?m)^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\r?\n|^ +")
# A stylesheet names a picture from the top of `static/`, as `url(../icons.svg)`.
_PICTURE = re.compile(rb"url\(\"?\.\./([\w/-]+\.svg)")
# Or one square of a strip, as `url(../faces.svg#3)`. A browser would lay out the whole strip afresh for each size.
_SQUARE = re.compile(rb"url\(\.\./([\w/-]+\.svg)#(\d+)\)")

blueprint = Blueprint("assets", __name__)


def folders(name: str, screens: Mapping[str, type[Screen]]) -> list[Path]:
    """Where `templates` or `static` is: in the package once installed, beside it in a checkout, or with a game."""
    package = Path(__file__).parents[2]
    ours = package / name if (package / name).is_dir() else package.parent / name
    return [ours, *(screen.folder / name for screen in screens.values() if screen.folder)]


class Asset:
    def __init__(self, *parts: Path) -> None:
        self.parts = parts
        self.type = TYPES[parts[0].suffix]

    @cached_property
    def plain(self) -> bytes:
        whole = b"".join(part.read_bytes() for part in self.parts)
        if self.parts[0].suffix not in BUNDLED or self.parts[0].parent.name == "vendor":
            return whole
        return _PICTURE.sub(_with_version, _SQUARE.sub(_cut_out, _FOR_READERS.sub(b"", whole)))

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.plain)

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(self.plain).hexdigest()[:6]


def _with_version(picture: re.Match[bytes]) -> bytes:
    version: str = current_app.extensions["assets"][picture[1].decode()].version
    return picture[0] + f"?v={version}".encode()


def _cut_out(square: re.Match[bytes]) -> bytes:
    """A strip has one square to a line, each an `<svg>` of its own."""
    opening, *squares = current_app.extensions["assets"][square[1].decode()].plain.decode().splitlines()
    picture = re.sub(r'viewBox="0 0 \d+ (\d+)"', r'viewBox="0 0 \1 \1"', opening)
    picture += squares[int(square[2])].partition(">")[2]
    return b'url("data:image/svg+xml,%s")' % picture.replace('"', "'").replace("#", "%23").encode()


def install(app: Flask, screens: Mapping[str, type[Screen]]) -> None:
    found = {
        path.relative_to(folder).as_posix(): Asset(path)
        for folder in folders("static", screens)
        for path in folder.rglob("*.*")
        if path.suffix in TYPES
    }
    # The files of `js/table/` are served together, in the order of their names, as `js/table.js`. Styles likewise.
    bundles = defaultdict[str, list[Path]](list)
    for name, asset in sorted(found.items()):
        if name.count("/") == 2 and name.endswith(BUNDLED):
            bundles[name.rpartition("/")[0] + asset.parts[0].suffix] += asset.parts
    found = {name: Asset(*parts) for name, parts in bundles.items()} | found
    found["js/playing.js"] = Asset(*(part for name in PLAYING_SCRIPTS for part in found[f"js/{name}.js"].parts))
    # Any page may show any game's colours, so they travel with the base styles.
    themes = [found[name].parts[0] for game in screens if (name := f"{game}/theme.css") in found]
    found[BASE_STYLES] = Asset(*found[BASE_STYLES].parts, *themes)
    app.extensions["assets"] = found
    app.register_blueprint(blueprint)


def asset_url(name: str) -> str:
    return url_for("assets.static_file", name=name, v=current_app.extensions["assets"][name].version)


@blueprint.get("/static/<path:name>")
def static_file(name: str) -> Response:
    asset: Asset = current_app.extensions["assets"].get(name) or abort(404)
    zipped = request.accept_encodings["gzip"] > 0
    response = Response(asset.gzipped if zipped else asset.plain, mimetype=asset.type)
    if zipped:
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    versioned = request.args.get("v") == asset.version
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if versioned else "max-age=3600"
    return response
