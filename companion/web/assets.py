"""Static files: compressed once, and cached for as long as they are unchanged."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, abort, request

# Python's own table comes from the registry on Windows, where .js is sometimes text/plain.
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".txt": "text/plain"}
WORTH_COMPRESSING = 1000

blueprint = Blueprint("assets", __name__)


def resource_folder(name: str) -> Path:
    """`templates` or `static`: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


class Asset(NamedTuple):
    plain: bytes
    gzipped: bytes
    type: str
    version: str


@cache
def _assets() -> dict[str, Asset]:
    folder = resource_folder("static")
    found = {}
    for path in folder.rglob("*.*"):
        if path.suffix in TYPES:
            data = path.read_bytes()
            version = hashlib.sha256(data).hexdigest()[:6]
            found[path.relative_to(folder).as_posix()] = Asset(data, gzip.compress(data), TYPES[path.suffix], version)
    return found


def asset_url(name: str) -> str:
    return f"/static/{name}?v={_assets()[name].version}"


@blueprint.get("/static/<path:name>")
def static_file(name: str) -> Response:
    asset = _assets().get(name) or abort(404)
    zipped = request.accept_encodings["gzip"] > 0
    response = Response(asset.gzipped if zipped else asset.plain, mimetype=asset.type)
    if zipped:
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    versioned = request.args.get("v") == asset.version
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if versioned else "max-age=3600"
    return response


def compress_page(response: Response) -> Response:
    page = request.method == "GET" and response.mimetype in ("text/html", "image/svg+xml")
    if page and not response.content_encoding and request.accept_encodings["gzip"]:
        data = response.get_data()
        if len(data) > WORTH_COMPRESSING:
            response.set_data(gzip.compress(data, 5))
            response.content_encoding = "gzip"
    return response
