"""Choosing a language."""

from flask import Blueprint, Response, request, url_for

from ...words.voice import VOICES
from ..site import site

blueprint = Blueprint("language", __name__)


@blueprint.get("/language/<voice>")
def choose(voice: str) -> Response:
    back = request.args.get("back", "")
    on_this_site = back.startswith("/") and back[1:2] not in ("/", "\\") and back.isprintable()
    response = Response(status=303, headers={"Location": back if on_this_site else url_for("home.home")})
    if voice in VOICES:
        site().edition.remember_voice(response, voice)
    return response
